import { setTimeout as sleep } from "node:timers/promises";

/** Repeats a check until it stops throwing. Its patience is far beyond what a busy machine needs. */
export async function until(check) {
  for (const deadline = Date.now() + Number(process.env.PATIENCE ?? 90_000); ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
