import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { violationsIn } from "./support/axe.js";
import { launch, openLab, serveSite } from "./support/browser.js";
import { until } from "./support/until.js";

const [site, browser] = await Promise.all([serveSite(), launch()]);
after(() => Promise.all([browser.close(), site.close()]));

const { load } = await import(new URL("../public/dist/downhill.js", import.meta.url));
const downhill = await load();

const guide = await readFile(new URL("../docs/exercises.md", import.meta.url), "utf8");
const example = guide.match(/```json\n(.*?)```/s)[1];

test("an exercise is made, solved, handed in and verified", async () => {
  const { page, errors } = await openLab(browser, site.lab, { reducedMotion: "reduce", permissions: ["clipboard-read", "clipboard-write"] });
  // By key, since answers move the buttons while a click is being aimed.
  const press = (name) => page.getByRole("button", { name, exact: true }).press("Enter");
  const says = (id, pattern) => until(async () => assert.match(await page.locator(`#${id}`).innerText(), pattern));
  const file = (text) => ({ name: "file.json", mimeType: "application/json", buffer: Buffer.from(text) });
  const saved = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), press(name)]);
    return readFile(await download.path(), "utf8");
  };
  const enter = async (label, value) => {
    await page.getByLabel(label, { exact: true }).fill(value);
    await page.keyboard.press("Tab");
  };
  await page.locator("downhill-lab").evaluate((lab) => {
    window.solves = [];
    lab.addEventListener("solve", (event) => window.solves.push(event.detail));
  });

  await press("Make an exercise");
  await page.locator("#goal select").selectOption("diverge");
  await enter("The task in your own words, if you like", "<b>Break</b> it.");
  await says("assessment", /Ready/);
  await press("Set the exercise");
  await says("task", /<b>Break<\/b> it\./);
  const scene = await saved("Save");

  await says("outcome", /Not solved yet.*settles in a minimum/s);
  await enter("Exact rate", "50");
  await says("outcome", /Solved/);
  await enter("Exact rate", "60");
  await enter("Your name", "Ada <i>");
  const result = await saved("Save the result");
  await press("Copy it");
  await until(async () => assert.equal(await page.evaluate(() => navigator.clipboard.readText()), result));
  const solves = await page.evaluate(() => window.solves);
  assert.equal(solves.length, 1);

  assert.deepEqual(await downhill.verify({ scene, result }), { name: "Ada <i>", solved: true, message: "The ball diverges." });
  assert.equal((await downhill.verify({ scene: JSON.parse(scene), result: JSON.parse(solves[0].result) })).solved, true);
  assert.equal((await downhill.verify({ scene, result: result.replace("Ada", "Bob") })).solved, false);
  assert.match((await downhill.verify({ scene: example, result })).message, /another exercise/);
  await assert.rejects(downhill.verify({ scene: {}, result }), /has no exercise/);

  await press("Check results");
  await page.locator("#result-file input").setInputFiles(file(result));
  await says("marks", /Ada <i>\s+yes/);

  assert.deepEqual(await violationsIn(page), []);

  await page.locator("#open-scene input").setInputFiles(file(example));
  await says("task", /crawls/);
  await page.locator("#optimizer select").selectOption("momentum");
  await enter("Exact rate", "2");
  await page.locator("#momentum-slider input").fill("0.4");
  await says("outcome", /Solved/);
  assert.deepEqual(errors, []);
});
