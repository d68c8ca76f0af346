import { instrument, plotly } from "./landscape.js";

export const title = "The game";

const size = { width: 720, height: 640 };

/** Times the frames between two of the game's announcements, or for a while after one. */
async function ours(bench, page) {
  const says = (text) => page.locator("#status", { hasText: text }).waitFor({ state: "attached", timeout: 120_000 });
  const sample = () => page.evaluate(() => ({ ...globalThis.tally, now: performance.now() }));
  const during = async (wait) => {
    const before = await sample();
    await wait();
    const after = await sample(), frames = after.frames - before.frames;
    return { frame: (after.now - before.now) / frames, busy: (after.busy - before.busy) / frames };
  };
  await page.setViewportSize(size);
  await page.addInitScript(instrument);
  await page.goto(`${bench.slow.origin}/public/game/index.html#level=heavy-ball`);
  await says("Heavy ball");
  await page.waitForTimeout(2000);
  for (const key of ["ArrowUp", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  const stroke = await during(() => says("Spent 30"));
  await page.keyboard.press("Enter");
  await says("Holed");
  return { stroke, flight: await during(() => page.waitForTimeout(3000)) };
}

export async function measure(bench) {
  const runs = [];
  for (let round = 0; round < Math.min(bench.rounds, 3); round++) {
    runs.push({ ...(await bench.withPage((page) => ours(bench, page))), plotly: await bench.withPage((page) => plotly(bench, page, size)) });
  }
  const best = (part, figure) => Math.min(...runs.map((run) => run[part][figure]));
  return Object.entries({ stroke: "One frame of a stroke", flight: "One frame as the fog lifts" }).flatMap(([part, name]) => [
    { name, ours: best(part, "frame"), peer: "Plotly", theirs: best("plotly", "frame"), target: 4 },
    { name: "Go's part of that frame", ours: best(part, "busy"), peer: "the allowance", theirs: 4, target: 1 },
  ]);
}
