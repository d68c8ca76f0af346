// The build makes this module from the Go toolchain's wasm_exec.js.
declare module "wasm-exec" {
  export interface Go {
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  }

  /** Returns Go's runtime, which sees `scope` as the global object and sets nothing outside it. */
  export default function createGo(scope: object): Go;
}
