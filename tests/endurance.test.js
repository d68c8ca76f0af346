// ENDURANCE=full runs 10,000 calls, 200 mounts and 10,000 inputs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { root } from "./support/browser.js";
import { coursePages, linkTo } from "./support/course-page.js";

const isFull = process.env.ENDURANCE === "full";
const [calls, mounts, inputs] = isFull ? [10_000, 200, 10_000] : [400, 8, 160];

const { files, open } = await coursePages();
files["dist/worker.js"] = `{ const { instantiate } = WebAssembly; self.programs = [];
  WebAssembly.instantiate = async (...given) => { const instance = await instantiate(...given); if (instance.exports?.mem) programs.push(instance); return instance; }; }
  ${readFileSync(path.join(root, "public/dist/worker.js"), "utf8")}`;

/** Does a quarter of the work four times. Gives what was in use after the first quarter, and at the end. */
async function inQuarters(t, page, work) {
  const session = await page.context().newCDPSession(page);
  const uses = [];
  for (let quarter = 0; quarter < 4; quarter++) {
    await work(quarter);
    for (let i = 0; i < 2; i++) await session.send("HeapProfiler.collectGarbage");
    const [{ usedSize }, { nodes, jsEventListeners }] = [await session.send("Runtime.getHeapUsage"), await session.send("Memory.getDOMCounters")];
    const core = await page.workers()[0].evaluate(() => self.programs.reduce((sum, { exports }) => sum + exports.mem.buffer.byteLength, 0));
    uses.push({ core: Math.round(core / 1e6), script: Math.round(usedSize / 1e5) / 10, nodes, listeners: jsEventListeners });
  }
  t.diagnostic(`MB and counts after each quarter: ${JSON.stringify(uses)}`);
  return [uses[0], uses[3]];
}

test(`${calls} calls of the API leave its memory flat`, async (t) => {
  const { page } = await open(t, "<p>");
  const [early, late] = await inQuarters(t, page, (quarter) => page.evaluate(async ([from, count]) => {
    const downhill = (window.api ??= await (await import(`${location.origin}/dist/downhill.js`)).load());
    for (let i = from; i < from + count; i++) {
      const cost = `(x - ${i})^2 + ${["y^2", "cos(y)", "abs(y)"][i % 3]} + x^${i % 97}/1e300`;
      await [
        () => downhill.evaluate({ cost, at: { x: 1, y: 2 } }),
        () => downhill.minimize({ cost, start: { x: 0, y: 1 }, optimizer: "adam", steps: 200 }),
        () => downhill.fit({ data: `a,b\n1,${i}\n2,5\n4,6\n` }),
        () => downhill.basins({ cost: `(x^2 - ${1 + (i % 7)})^2 + y^2`, range: { x: [-3, 3], y: [-3, 3] }, size: 16, learningRate: 0.01, steps: 100 }),
        () => downhill.minimize({ cost: `${cost} +` }).then(() => Promise.reject(new Error("It was not refused.")), () => {}),
      ][i % 5]();
    }
  }, [(quarter * calls) / 4, calls / 4]));
  assert.ok(late.core < early.core + 25 && late.script < early.script + 1);
});

test(`${mounts} mounts and removals leave nothing behind`, async (t) => {
  const { page } = await open(t, "<p>");
  const [early, late] = await inQuarters(t, page, () => page.evaluate(async ([count, hide]) => {
    for (let i = 0; i < count; i++) {
      const lab = document.createElement("downhill-lab");
      for (const [name, value] of Object.entries({ start: "x=1, y=1", show: "basins", hide })) lab.setAttribute(name, value);
      lab.addEventListener("error", ({ detail }) => reportError(detail));
      document.body.append(lab);
      const { ready } = lab;
      if (i % 5 !== 3) await ready; // some go while they are still opening
      lab.remove();
    }
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  }, [mounts / 4, isFull ? "" : "landscape"]));
  assert.ok(late.core < early.core + 25 && late.script < early.script + 1);
  assert.ok(late.nodes < early.nodes + 1000 && late.listeners < early.listeners + 200, "at most the latest lab awaits collection");
});

/** Input that a popup takes is never acknowledged, so lists are worked by their arrow keys alone. */
function keepPopupsShut() {
  window.open = () => null;
  for (const type of ["mousedown", "keydown"]) {
    addEventListener(type, (event) => {
      const [target] = event.composedPath();
      if (target.localName !== "select" || ![undefined, " ", "Enter"].includes(event.key)) return;
      event.preventDefault();
      target.focus();
    }, { capture: true });
  }
}

test(`${inputs} random clicks and keys raise no error`, async (t) => {
  const { page, lab } = await open(t, '<downhill-lab grow hide="landscape"></downhill-lab>', { init: keepPopupsShut });
  page.on("filechooser", (chooser) => chooser.element().dispose().catch(() => {})); // or it would hold on to the controls around it
  await lab.evaluate((element) => (element.addEventListener("error", ({ detail }) => reportError(detail)), element.ready));
  await lab.evaluate((element) => element.addEventListener("change", () => (window.changes = (window.changes ?? 0) + 1)));
  // Chromium now and then delivers an input and never acknowledges it, so nothing waits long for that.
  const mouse = await page.context().newCDPSession(page);
  const click = (point) => {
    for (const type of ["mousePressed", "mouseReleased"]) mouse.send("Input.dispatchMouseEvent", { type, ...point, button: "left", clickCount: 1 }).catch(() => {});
  };
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const keys = [..."0123456789.-+*^()xynm ", "Enter", "Tab", "Tab", "Backspace", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Control+z", "Control+a", "Escape"];
  const [early, late] = await inQuarters(t, page, async () => {
    // Inputs go in bursts, as waiting for each would take most of the time.
    for (let burst = 0; burst < inputs / 4 / 20; burst++) {
      const points = await lab.evaluate((element, shares) => {
        const targets = [...element.shadowRoot.querySelectorAll("button, input, select, textarea, .sheet")].filter((target) => target.checkVisibility());
        targets[Math.floor(shares[0][0] * targets.length)].scrollIntoView({ block: "center" });
        const boxes = targets.map((target) => target.getBoundingClientRect()).filter((box) => box.bottom > 0 && box.top < innerHeight);
        return shares.map(([which, across, down]) => {
          const box = boxes[Math.floor(which * boxes.length)];
          return { x: box.x + across * box.width, y: Math.min(Math.max(box.y + down * box.height, 0), innerHeight - 1) };
        });
      }, Array.from({ length: 10 }, () => [random(), random(), random()]));
      const presses = points.map((point) => (click(point), page.keyboard.press(keys[Math.floor(random() * keys.length)]).catch(() => {})));
      await Promise.race([Promise.all(presses), sleep(2000)]);
    }
    // Each quarter ends in the same state, so that what is in use can be compared.
    assert.equal(await lab.evaluate(async (element) => ((element.scene = { cost: "x^2", controls: element.scene.controls }), (await element.drop({ x: 1 })).status)), "converged");
  });
  const changes = await page.evaluate(() => window.changes);
  t.diagnostic(`${changes} changes of the scene`);
  assert.ok(changes > 8, "the inputs reach the lab");
  assert.ok(late.script < early.script + 2 && late.nodes < early.nodes + 3000 && late.core < early.core + 200);
});

test("a link with a name of 300,000 characters puts little text on the page", async (t) => {
  const { lab } = await open(t, `<downhill-lab link="${linkTo({ data: { table: `${"漢😀 ب x".repeat(50_000)},y\n1,2\n2,5\n3,4\n` }, starts: [{}] })}" hide="landscape" show="step graph report"></downhill-lab>`);
  const shown = await lab.evaluate(async (element) => {
    await element.ready;
    return [...element.shadowRoot.querySelectorAll("textarea")].reduce((text, field) => text + field.value, element.shadowRoot.textContent);
  });
  assert.ok(shown.includes("漢😀") && shown.length < 50_000, `${shown.length} characters`);
});
