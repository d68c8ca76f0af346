import assert from "node:assert/strict";
import { test } from "node:test";
import { coursePages, drawn, linkTo, watchWorkers } from "./support/course-page.js";
import { until } from "./support/until.js";

const { files, open } = await coursePages();

test("failed downloads are explained in the page's language, and tried again", async (t) => {
  Object.assign(files, { "dist/core.wasm": null, "dist/landscape.wasm": null });
  const { page, lab, says } = await open(t, `<downhill-lab lang="de" only="landscape"></downhill-lab>
    <script>document.querySelector("downhill-lab").scene = { cost: "x^2 + 7y^2", controls: { only: ["landscape"] } }</script>`);
  await says(".failure", /core\.wasm ließ sich nicht laden.*404/);
  const again = lab.getByRole("button", { name: "Erneut versuchen" });
  files["dist/core.wasm"] = "\0asm, but cut short";
  await again.press("Enter");
  await says(".failure", /ließ sich nicht starten/);

  delete files["dist/core.wasm"];
  await lab.locator("progress").evaluate((bar) => new MutationObserver(() => (window.shares ??= []).push(bar.value)).observe(bar, { attributeFilter: ["value"] }));
  await again.press("Enter");
  await lab.locator("#map").waitFor();
  const shares = await page.evaluate(() => window.shares);
  assert.ok(shares.some((share) => share > 0.01 && share < 1) && shares.includes(1), `the bar showed ${shares}`);
  assert.equal(await lab.locator(".failure").isVisible(), false);

  delete files["dist/landscape.wasm"];
  await page.evaluate(() => dispatchEvent(new Event("online")));
  await lab.locator(drawn).waitFor();
  assert.equal(await lab.evaluate((element) => element.scene.cost), "x^2 + 7y^2");

  await lab.evaluate((element) => element.setAttribute("steps", "many"));
  await says(".failure", /^steps: .*ganze Zahl[^\n]*$/);
  await lab.evaluate((element) => element.setAttribute("link", "#scene=AAAA"));
  await says(".failure", /^Dieser Link ist beschädigt[^\n]*$/);
});

test("a killed worker and a reload lose neither the scene nor an exercise's hints and answer", async (t) => {
  const scene = { surface: "bowl", starts: [{ x: 2, y: 1 }], exercise: { goal: "predict", hints: ["One.", "Two."] }, controls: { hide: ["landscape"] } };
  const { page, lab, says } = await open(t, `lab/${linkTo(scene)}`, { init: watchWorkers });
  await lab.locator("#next-hint").press("Enter");
  await says("#hint-0", /One/);
  await page.clock.install();
  await page.evaluate(() => window.workers[0].terminate());
  await lab.locator("#next-hint").press("Enter");
  await until(async () => {
    await page.clock.runFor(await page.evaluate(() => (window.workers.length === 1 ? 31_000 : 0)));
    assert.equal(await page.evaluate(() => window.workers.length), 2);
  });
  await lab.locator(".failure").waitFor({ state: "hidden" });
  await lab.locator("#guess select").selectOption("diverged");
  await lab.locator("#commit:enabled").press("Enter");
  await says("#exercise", /One\..*prediction was wrong/s);

  await until(async () => assert.match(await page.evaluate(() => new Promise((resolve) => {
    indexedDB.open("downhill").onsuccess = ({ target }) => {
      target.result.transaction("downhill").objectStore("downhill").getAll().onsuccess = (found) => resolve(found.target.result.join());
    };
  })), /"result"/));
  await page.reload();
  await says("#exercise", /One\..*prediction was wrong.*Save the result/s);
});
