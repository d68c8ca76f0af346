import assert from "node:assert/strict";
import { after, test } from "node:test";
import { violationsIn } from "./support/axe.js";
import { launch, openLab, serveSite } from "./support/browser.js";
import { until } from "./support/until.js";

const [site, browser] = await Promise.all([serveSite(), launch()]);
after(() => Promise.all([browser.close(), site.close()]));

async function open(t, options) {
  const { page, scene } = await openLab(browser, site.lab, { reducedMotion: "reduce", ...options });
  t.after(() => page.close());
  return { page, scene };
}

/** Opens every panel, and scans the page and the landscape's frame. */
async function violations(page) {
  for (const opener of await page.locator(".opener").all()) {
    if ((await opener.getAttribute("aria-expanded")) === "false") await opener.press("Enter");
    await until(async () => assert.equal(await opener.getAttribute("aria-expanded"), "true"));
  }
  return (await Promise.all(page.frames().map(violationsIn))).flat();
}

test("keys alone place a ball, hear of it and remove it, on a page with no violations", async (t) => {
  const { page, scene } = await open(t);
  const map = page.locator("#map .sheet");
  for (const key of ["ArrowLeft", "ArrowDown", "ArrowDown", "Enter"]) await map.press(key);
  await until(async () => assert.match(await page.locator("#verdict-0").textContent(), /Converged.*Step \d+: at x = .*slope/));
  assert.deepEqual(await violations(page), []);

  await page.getByRole("button", { name: "Clear all" }).press("Enter");
  await until(async () => assert.deepEqual((await scene()).starts ?? [], []));
  assert.equal(await page.evaluate(() => document.activeElement.localName), "downhill-lab");

  await page.locator("#above").focus();
  await page.keyboard.press("Shift+Tab");
  await page.locator("#landscape .keys").getByText("arrow keys to turn").waitFor();

  await page.locator("#goal select").selectOption("step");
  await page.getByLabel("Hints, one a line").fill("Find the slope first.");
  await page.locator("#set-exercise").press("Enter");
  await page.locator("#next-hint").press("Enter");
  await page.locator("#commit").press("Enter");
  await page.getByText("Give a number for each parameter.").waitFor();
  assert.deepEqual(await violations(page), []);
});

test("a German browser gets German, and a fit in the dark has no violations", async (t) => {
  const { page } = await open(t, { locale: "de-AT", colorScheme: "dark" });
  await page.getByRole("button", { name: "Eine Formel" }).waitFor();
  await page.locator("#from-data").click();
  await page.locator("#data").waitFor();
  assert.deepEqual(await violations(page), []);
});
