import createGo from "wasm-exec";
import { compileFrom } from "./download";
import { kernelImports } from "./kernels";
import type { Answer, Arrays, Request } from "./protocol";
import { MixedReleases, release } from "./release";
import { say, Trouble } from "./words";

interface Core {
  call(id: number, name: string, options: string, data: Uint8Array | undefined): void;
  cancel(id: number): void;
  resume(id: number): void;
}

/** Lets waiting messages through, without a timer's delay. */
function nextTurn(then: () => void): void {
  const { port1, port2 } = new MessageChannel();
  port1.addEventListener("message", () => {
    port1.close();
    then();
  });
  port1.start();
  port2.postMessage(null);
}

/** Runs the Go core in this thread. Returns the function that takes its requests. */
export function createEngine(answer: (message: Answer) => void): (request: Request) => void {
  let core: Core | undefined;
  const host = {
    ready(call: Core["call"], cancel: Core["cancel"], resume: Core["resume"]) {
      core = { call, cancel, resume };
      answer({ kind: "ready" });
    },
    reply: (id: number, result: string, arrays: Arrays) => answer({ kind: "reply", id, result, arrays }),
    fail: (id: number, error: string) => answer({ kind: "fail", id, error }),
    pause(id: number, done: number) {
      answer({ kind: "progress", id, done });
      nextTurn(() => core?.resume(id));
    },
  };

  async function start({ url, kernels, release: pageRelease }: Extract<Request, { kind: "start" }>): Promise<void> {
    if (pageRelease !== release) throw new MixedReleases();
    const arrays = { Uint8Array, Int32Array, Uint32Array, Float32Array, Float64Array };
    const go = createGo({ host, Object, Array, Date, crypto, performance, TextEncoder, TextDecoder, ...arrays });
    const instance: WebAssembly.Instance = await WebAssembly.instantiate(await compileFrom(url, (bytes) => answer({ kind: "loading", bytes })), {
      ...go.importObject,
      kernels: kernelImports(() => instance.exports["mem"] as WebAssembly.Memory, kernels),
    });
    await go.run(instance);
    throw new Trouble(say("Downhill's core has stopped, perhaps for lack of memory."));
  }

  return (request) => {
    if (request.kind === "call") core?.call(request.id, request.name, request.options, request.data);
    else if (request.kind === "cancel") core?.cancel(request.id);
    else start(request).catch(async (error: Error) => {
      // A reload alone would take the same scripts from the browser's cache.
      if (error instanceof MixedReleases) await Promise.allSettled([request.script, globalThis.location?.href].map(async (url) => (await fetch(url, { cache: "reload" })).blob()));
      answer({ kind: "ended", reason: Trouble.phraseOf(error) });
    });
  };
}
