import type { Transport } from "./connection";
import type { Answer } from "./protocol";
import { say } from "./words";

/** Lets several engines live in one worker. One that has run cannot be ended without the others. */
export function shared(transport: Transport): Transport {
  const engines = new Map<number, (message: Answer) => void>();
  let worker: ReturnType<Transport> | undefined;
  let next = 0;
  // A message that names no engine is of the worker's end.
  const route = (message: Answer) => engines.forEach((answer, engine) => (message.engine ?? engine) === engine && answer(message));
  return (answer) => {
    const engine = next++;
    let hasRun = false;
    engines.set(engine, (message) => {
      hasRun ||= message.kind === "ready";
      answer(message);
    });
    const own = (worker ??= transport(route));
    return {
      send: (request, transfer) => own.send({ ...request, engine }, transfer),
      close() {
        engines.delete(engine);
        if (own !== worker || (!hasRun && engines.size > 0)) return;
        worker = void own.close();
        route({ kind: "ended", reason: say("Downhill's core has stopped, perhaps for lack of memory.") });
      },
    };
  };
}
