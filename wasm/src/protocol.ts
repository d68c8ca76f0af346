import type { Phrase } from "./words";

/** Which of a worker's engines a message is to or from. */
interface Address {
  engine?: number;
}

/** What a page tells the engine, which may be in a worker. */
export type Request = Address & (
  | { kind: "start"; url: string; kernels: boolean; release: string; script: string }
  | { kind: "call"; id: number; name: string; options: string; data: Uint8Array | undefined }
  | { kind: "cancel"; id: number });

export type Arrays = Record<string, Float64Array | Float32Array | Int32Array | Uint32Array | Uint8Array>;

/** What the engine answers. Results and errors are JSON. */
export type Answer = Address & (
  | { kind: "loading"; bytes: number }
  | { kind: "ready" }
  | { kind: "progress"; id: number; done: number }
  | { kind: "reply"; id: number; result: string; arrays: Arrays }
  | { kind: "fail"; id: number; error: string }
  | { kind: "ended"; reason: Phrase });
