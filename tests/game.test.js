import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { launch, root, serveSite } from "./support/browser.js";
import { openDisplay } from "./support/desktop.js";
import { until } from "./support/until.js";

const course = `<!doctype html><title>Course</title><link rel="icon" href="data:,"><meta name="viewport" content="width=device-width"><body style="margin: 0; height: 3000px">
<iframe src="game/#level=first-swing" width="360" height="640" style="border: 0; display: block"></iframe><button>After</button>`;
const [site, browser] = await Promise.all([serveSite({ "course.html": course }), launch()]);
after(() => browser.close().then(site.close));

/** Where things are on a screen of 360 by 640. */
const at = { play: [180, 490], faster: [326, 547], swing: [270, 599], challenge: [95, 605], lab: [265, 605] };

async function open(t, address, { initScript, ...options }) {
  const context = await browser.newContext({ viewport: { width: 360, height: 640 }, permissions: ["clipboard-read", "clipboard-write"], ...options });
  const [page, errors] = [await context.newPage(), []];
  t.after(() => context.close());
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.text().includes("GL_INVALID") && errors.push(message.text()));
  await page.addInitScript(initScript);
  await page.goto(site.url + address);
  const says = (pattern) => until(async () => assert.match(await page.frames().at(-1).locator("#status").textContent(), pattern));
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  return { page, errors, says, keys };
}

/** Counts sounds, damages the save on the first visit, and offers a gamepad for the test to plug in. */
function instrument() {
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function () {
    globalThis.sounds = (globalThis.sounds ?? 0) + 1;
    start.call(this);
  };
  if (localStorage.length === 0) localStorage.setItem("downhill-progress", "{broken");
  globalThis.pad = { index: 0, id: "Pad", mapping: "standard", connected: false, axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
  globalThis.polls = 0;
  navigator.getGamepads = () => (globalThis.polls++, globalThis.pad.connected ? [globalThis.pad] : []);
}

/** Holds a button until the game has seen it, and then lets go likewise. */
async function pressPad(button) {
  for (const pressed of [true, false]) {
    globalThis.pad.buttons[button] = { pressed, value: Number(pressed) };
    for (const polls = globalThis.polls; globalThis.polls === polls; ) await new Promise((resolve) => setTimeout(resolve, 2));
  }
}

test("the first chapter in a browser, by mouse, keyboard and gamepad", async (t) => {
  const { page, errors, says, keys } = await open(t, "game/", { initScript: instrument });
  await says(/damaged.*kept aside as downhill-progress-damaged-1/);
  await page.locator('html[data-state="playing"]').waitFor();
  assert.equal(await page.evaluate(() => globalThis.sounds), undefined);
  await page.mouse.click(...at.play);
  await says(/^First swing/);
  for (let notch = 0; notch < 6; notch++) await page.mouse.click(...at.faster);
  await page.mouse.click(...at.swing);
  await says(/Holed for 4, where par is 4. Stars: 3 of 3/);
  assert.ok((await page.evaluate(() => globalThis.sounds)) > 0);

  await keys("Enter");
  await says(/^The teacup/);
  await keys("Enter");
  await says(/^Overshot/);
  await keys("r", "ArrowLeft", "ArrowLeft", "Enter", "Enter", "Enter", "Enter");
  await says(/Holed for 7.*3 of 3/);

  await page.evaluate(() => {
    globalThis.pad.connected = true;
    dispatchEvent(new Event("gamepadconnected"));
  });
  const [a, left, right] = [0, 14, 15];
  const pad = async (button, times = 1) => {
    for (let i = 0; i < times; i++) await page.evaluate(pressPad, button);
  };
  await pad(a);
  await says(/^Drive and putt/);
  await pad(right, 8);
  await says(/^Learning rate: 5$/);
  await pad(a);
  await says(/Spent 5 of/);
  await pad(left, 6);
  await pad(a);
  await says(/Holed for/);

  const saved = await page.evaluate(() => ({ ...localStorage }));
  assert.equal(saved["downhill-progress-damaged-1"], "{broken");
  assert.deepEqual(Object.values(JSON.parse(saved["downhill-progress"]).levels).map((level) => level.stars), [3, 3, 3]);

  // The browser's solver finds the par that the native one did.
  const par = readFileSync(path.join(root, "game/golf/levels/testdata/ids.txt"), "utf8").match(/daily\S+ (\d+)/)[1];
  await page.evaluate(() => (location.hash = "#level=daily/2027-01-02"));
  await says(new RegExp(`^Daily, 2027-01-02.* Par ${par}\\.`));
  assert.deepEqual(errors, []);
});

function blockStorage() {
  Object.defineProperty(window, "localStorage", { get: () => { throw new DOMException("Blocked", "SecurityError"); } });
}

test("embedded on a phone with no storage, it plays by touch and traps neither scrolling nor Tab", async (t) => {
  const { page, errors, says, keys } = await open(t, "course.html", { initScript: blockStorage, hasTouch: true, reducedMotion: "reduce" });
  await says(/^First swing/);
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY", "it does not take the focus");
  for (let notch = 0; notch < 6; notch++) await page.touchscreen.tap(...at.faster);
  await page.touchscreen.tap(...at.swing);
  await says(/Stars: 3 of 3/);
  await page.touchscreen.tap(...at.challenge);
  await says(/^Link copied/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.startsWith(`${site.url}game/#challenge=`), link);

  await keys("Tab");
  await until(async () => assert.equal(await page.evaluate(() => document.activeElement.textContent), "After"));
  await page.evaluate(() => scrollTo(0, 0));
  await page.mouse.move(180, 250);
  await page.mouse.wheel(0, 200);
  await page.waitForFunction(() => scrollY > 100);
  await page.evaluate(() => scrollTo(0, 0));

  const [lab] = await Promise.all([page.context().waitForEvent("page"), page.touchscreen.tap(...at.lab)]);
  lab.setDefaultTimeout(120_000);
  await lab.waitForFunction(() => document.querySelector("downhill-lab")?.scene?.methods?.[0].learningRate === 2.5);
  await lab.locator("#play-level").press("Enter");
  await lab.locator("#status", { hasText: /^From the lab/ }).waitFor({ state: "attached" });
  assert.deepEqual(errors, []);
});

test("the first chapter in a window, with no sound device", { skip: process.platform !== "linux" }, async (t) => {
  const display = await openDisplay(t, 700, 480);
  const { titled } = await display.open("play");
  const key = async (name, pattern) => {
    display.xdotool("key", name);
    await titled(pattern);
  };
  const dial = async (name, ...rates) => {
    for (const rate of rates) await key(name, new RegExp(`Learning rate: ${rate}$`));
  };
  await titled(/Golf in the fog/);
  await key("Return", /First swing/);
  await dial("Right", 0.8, 1, 1.2, 1.5, 2, 2.5);
  await key("Return", /Stars: 3 of 3/);
  await key("Return", /The teacup/);
  await dial("Left", 0.12, 0.1);
  await key("Return", /Spent 5 of/);
  await key("Return", /Stars: 3 of 3/);
  await key("Return", /Drive and putt/);
  await dial("Right", 1, 1.2, 1.5, 2, 2.5, 3, 4, 5);
  await key("Return", /Spent 5 of/);
  await dial("Left", 4, 3, 2.5, 2, 1.5, 1.2);
  await key("Return", /Stars: 3 of 3/);
  const saved = JSON.parse(readFileSync(path.join(display.env.XDG_CONFIG_HOME, "downhill/progress.json"), "utf8"));
  assert.deepEqual(Object.values(saved.levels).map((level) => level.stars), [3, 3, 3]);
});
