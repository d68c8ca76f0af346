export const title = "The landscape";

const viewport = { width: 1280, height: 800 };
const watched = 3000; // milliseconds

/** Runs in every frame. It notes when the landscape is drawn, and how long its own code runs. */
export function instrument() {
  if (window === top && !location.pathname.includes("/game/")) {
    const look = () => {
      if (document.querySelector("downhill-lab")?.shadowRoot?.querySelector('iframe[data-state="drawn"]')) globalThis.firstFrame = performance.now();
      else setTimeout(look, 5);
    };
    return look();
  }
  const tally = (globalThis.tally = { frames: 0, busy: 0 });
  const timed = (callback, frames) => (...args) => {
    const began = performance.now();
    callback(...args);
    tally.busy += performance.now() - began;
    tally.frames += frames;
  };
  const [request, later] = [requestAnimationFrame.bind(window), setTimeout.bind(window)];
  window.requestAnimationFrame = (callback) => request(timed(callback, 1));
  window.setTimeout = (callback, delay) => later(timed(callback, 0), delay);
}

/** Opens a page over a link of 20 Mbit/s, with nothing cached, and returns the time of its first 3D frame. */
async function open(bench, page, path, size) {
  await page.setViewportSize(size);
  await page.addInitScript(instrument);
  await page.goto(bench.slow.origin + path, { waitUntil: "commit" });
  return (await page.waitForFunction(() => globalThis.firstFrame, null, { polling: 200, timeout: 120_000 })).jsonValue();
}

async function ours(bench, page) {
  const first = await open(bench, page, "/public/lab/index.html", viewport);
  for (let ball = 1; ball <= 10; ball++) {
    await page.locator("#drop").click();
    await page.waitForFunction((count) => document.querySelector("downhill-lab").scene.starts?.length === count, ball);
  }
  await page.locator("#exact-rate input").fill("0.002"); // so that they roll for longer than they are watched
  await page.locator("#exact-rate input").press("Enter");
  await page.locator("#rewind").click();
  await page.waitForTimeout(1500);
  await page.locator("#play").click();
  await page.waitForTimeout(1500);
  const frame = await page.locator("#landscape iframe").elementHandle();
  const sample = async () => (await frame.contentFrame()).evaluate(() => ({ ...globalThis.tally, now: performance.now() }));
  const before = await sample();
  await page.waitForTimeout(watched);
  const after = await sample();
  if ((await page.locator("#play").getAttribute("aria-label")) !== "Pause") throw new Error("The balls stopped before the measurement did.");
  const { width, height } = await frame.boundingBox(), frames = after.frames - before.frames;
  return { first, frame: (after.now - before.now) / frames, busy: (after.busy - before.busy) / frames, size: { width: Math.round(width), height: Math.round(height) } };
}

export async function plotly(bench, page, size) {
  const first = await open(bench, page, "/tests/bench/plotly.html", size);
  await page.evaluate((time) => globalThis.framesIn(time), 1000);
  return { first, frame: await page.evaluate((time) => globalThis.framesIn(time), watched) };
}

export async function measure(bench) {
  const runs = [];
  // The first request for a file compresses it.
  for (const path of ["public/dist/core.wasm", "public/dist/landscape.wasm", "tests/bench/node_modules/plotly.js-dist-min/plotly.min.js"]) {
    await fetch(`${bench.slow.origin}/${path}`).then((response) => response.arrayBuffer());
  }
  for (let round = 0; round < Math.min(bench.rounds, 3); round++) {
    const downhill = await bench.withPage((page) => ours(bench, page));
    runs.push({ downhill, plotly: await bench.withPage((page) => plotly(bench, page, downhill.size)) });
  }
  const best = (side, figure) => Math.min(...runs.map((run) => run[side][figure]));
  return [
    { name: "One frame, with 10 balls rolling", ours: best("downhill", "frame"), peer: "Plotly", theirs: best("plotly", "frame"), target: 4 },
    { name: "Go's part of that frame", ours: best("downhill", "busy"), peer: "the allowance", theirs: 4, target: 1 },
    { name: "First 3D frame at 20 Mbit/s", ours: best("downhill", "first"), peer: "Plotly", theirs: best("plotly", "first"), target: 2 },
  ];
}
