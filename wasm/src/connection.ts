import type { LongCall } from "./api";
import type { Answer, Request } from "./protocol";
import { release } from "./release";
import { Mishap, say } from "./words";

/** A way to reach an engine. */
export type Transport = (answer: (message: Answer) => void) => {
  send(request: Request, transfer?: Transferable[]): void;
  close(): void;
};

export const inWorker: Transport = (answer) => {
  const url = new URL("./worker.js", import.meta.url);
  // A worker must come from the page's own origin, but may import from another.
  const source = url.origin === self.origin ? url : URL.createObjectURL(new Blob([`importScripts(${JSON.stringify(url.href)});`], { type: "text/javascript" }));
  const worker = new Worker(source, { name: "downhill" });
  worker.addEventListener("message", (event: MessageEvent<Answer>) => answer(event.data));
  worker.addEventListener("error", (event) => {
    event.preventDefault(); // it is not the page's error
    answer({ kind: "ended", reason: event.message
      ? say("Downhill's core has stopped. The browser says: %v", event.message)
      : say("%v could not be started. Check that it is there, and that the page's content security policy allows it.", url.href) });
  });
  return { send: (request, transfer = []) => worker.postMessage(request, transfer), close: () => worker.terminate() };
};

/** Ends an engine that leaves calls unanswered for so many seconds. A worker that is killed gives no other sign. */
export const watched = (transport: Transport, patience: number): Transport => (answer) => {
  const unanswered = new Set<number>();
  let silence = 0;
  let watch: number | undefined;
  const rest = () => (watch = void clearInterval(watch));
  const link = transport((message) => {
    silence = 0;
    if (message.kind === "reply" || message.kind === "fail") unanswered.delete(message.id);
    if (unanswered.size === 0) rest();
    answer(message);
  });
  return {
    send(request, transfer) {
      if (request.kind === "call") {
        unanswered.add(request.id);
        // Counting ticks leaves out time in which the machine slept.
        watch ??= setInterval(() => ++silence === patience && answer({ kind: "ended", reason: say("Downhill's core has not answered for %v seconds, and was stopped.", String(patience)) }), 1000);
      }
      link.send(request, transfer);
    },
    close() {
      rest();
      link.close();
    },
  };
};

/** A number that is not finite comes as null. Looking at every value is slow, and seldom needed. */
const parse = (json: string) => JSON.parse(json, json.includes("null") ? (_, value: unknown) => value ?? NaN : undefined) as object;

interface Pending extends LongCall {
  resolve(result: object): void;
  reject(error: unknown): void;
}

/** Matches calls with their answers. If the engine ends, the next call starts another. */
export class Connection extends EventTarget {
  /** Grows whenever the engine ends, and all that it held is lost. The event is `ended`. */
  life = 0;
  /** How many bytes of the program have arrived. The event is `progress`. */
  loaded = 0;
  readonly #program: URL;
  readonly #transport: Transport;
  readonly #kernels: boolean;
  readonly #pending = new Map<number, Pending>();
  #link: Promise<ReturnType<Transport>> | undefined;
  #nextId = 0;

  constructor(transport: Transport, program: URL, kernels = true) {
    super();
    this.#program = program;
    this.#transport = transport;
    this.#kernels = kernels;
  }

  open(): Promise<ReturnType<Transport>> {
    this.#link ??= new Promise((resolve, reject) => {
      const link = this.#transport((answer) => {
        if (answer.kind === "ready") resolve(link);
        else if (answer.kind === "loading") {
          this.loaded = answer.bytes;
          this.dispatchEvent(new Event("progress"));
        } else if (answer.kind !== "ended") this.#deliver(answer);
        else {
          const error = new Mishap(answer.reason);
          link.close();
          this.#link = undefined;
          this.life++;
          reject(error);
          for (const call of this.#pending.values()) call.reject(error);
          this.dispatchEvent(new Event("ended"));
        }
      });
      link.send({ kind: "start", url: this.#program.href, kernels: this.#kernels, release, script: import.meta.url });
    });
    return this.#link;
  }

  /** `data` is handed over, and cannot be used afterwards. */
  async call<Result>(name: string, options: unknown, { signal, onProgress }: LongCall = {}, data?: Uint8Array): Promise<Result> {
    const request = { kind: "call", id: this.#nextId++, name, options: JSON.stringify(options) ?? "null", data } as const;
    const link = await this.open();
    signal?.throwIfAborted();
    const abort = () => {
      this.#pending.get(request.id)?.reject(signal?.reason);
      link.send({ kind: "cancel", id: request.id });
    };
    signal?.addEventListener("abort", abort);
    try {
      return (await new Promise<object>((resolve, reject) => {
        this.#pending.set(request.id, { resolve, reject, onProgress });
        link.send(request, data && [data.buffer]);
      })) as Result;
    } finally {
      this.#pending.delete(request.id);
      signal?.removeEventListener("abort", abort);
    }
  }

  #deliver(answer: Extract<Answer, { id: number }>): void {
    const call = this.#pending.get(answer.id);
    // The caller's code must not run inside Go's, which an exception would corrupt.
    if (answer.kind === "progress") queueMicrotask(() => call?.onProgress?.(answer.done));
    else if (answer.kind === "fail") call?.reject(Object.assign(new Error(), JSON.parse(answer.error)));
    else call?.resolve({ ...parse(answer.result), ...answer.arrays });
  }
}
