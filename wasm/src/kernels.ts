type Kernel = (frame: number) => number;

/** The imports through which Go compiles and runs its kernels. See wasm/simd. */
export function kernelImports(memory: () => WebAssembly.Memory, allowed = true): WebAssembly.ModuleImports {
  const kernels = new Map<number, Kernel>();
  let next = 0;
  return {
    compile(address: number, length: number): number {
      if (!allowed) return -1;
      try {
        const module = new WebAssembly.Module(new Uint8Array(memory().buffer, address >>> 0, length));
        kernels.set(next, new WebAssembly.Instance(module, { go: { mem: memory() } }).exports["run"] as Kernel);
        return next++;
      } catch {
        return -1; // Go's portable evaluator gives the same bits
      }
    },
    run: (handle: number, frame: number) => kernels.get(handle)?.(frame),
    release: (handle: number) => kernels.delete(handle),
  };
}
