import { createEngine } from "./engine";
import type { Request } from "./protocol";

const engines: ((request: Request) => void)[] = [];

self.addEventListener("message", ({ data: request }: MessageEvent<Request>) => {
  const { engine = 0 } = request;
  engines[engine] ??= createEngine((answer) => {
    const transfer = answer.kind === "reply" ? Object.values(answer.arrays).map((array) => array.buffer) : [];
    self.postMessage({ ...answer, engine }, { transfer });
  });
  engines[engine](request);
});
