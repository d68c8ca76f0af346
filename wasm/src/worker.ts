import { createEngine } from "./engine";
import type { Request } from "./protocol";

const receive = createEngine((answer) => {
  const transfer = answer.kind === "reply" ? Object.values(answer.arrays).map((array) => array.buffer) : [];
  self.postMessage(answer, { transfer });
});

self.addEventListener("message", (event: MessageEvent<Request>) => receive(event.data));
