// The site's pages in a browser. What the lessons say is tested in tools/course.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import axe from "axe-core";
import { launch, root, serveSite } from "./support/browser.js";
import { until } from "./support/until.js";

const [site, browser] = await Promise.all([serveSite({}, "/courses/ml/"), launch()]);
after(() => Promise.all([browser.close(), site.close()]));

/** A page without WebGL2, so that maps stand in for landscapes. `faults` collects errors, and requests that fail or leave the site. */
async function open(t, options = {}) {
  const page = await browser.newPage({ reducedMotion: "reduce", viewport: { width: 360, height: 700 }, ...options });
  t.after(() => page.close());
  page.setDefaultTimeout(120_000);
  await page.addInitScript("delete window.WebGL2RenderingContext");
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("response", (response) => (response.ok() && response.url().startsWith(site.url)) || faults.push(response.url()));
  page.on("requestfailed", (request) => request.url().startsWith(site.url) || faults.push(request.url()));
  return { page, faults, scene: () => page.locator("downhill-lab").first().evaluate((lab) => lab.scene) };
}

async function violations(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(() => window.axe.run({ iframes: false, resultTypes: ["violations"], runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"] }));
  return found.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`));
}

test("every lesson opens on a phone, with its figures drawn and no violations", async (t) => {
  const { page, faults } = await open(t);
  await page.goto(`${site.url}lessons/`);
  assert.deepEqual(await violations(page), []);
  const lessons = await page.locator(".contents a").evaluateAll((links) => links.map((link) => link.href));
  assert.equal(lessons.length, readdirSync(`${root}/public/lessons`).filter((name) => name.endsWith(".md")).length);
  for (const [i, lesson] of lessons.entries()) {
    await page.emulateMedia({ colorScheme: i % 2 ? "dark" : "light" });
    await page.goto(lesson);
    await page.evaluate(async () => {
      for (const choice of document.querySelectorAll("[data-right]")) choice.click();
      for (const details of document.querySelectorAll("details")) details.open = true;
      await Promise.all([...document.querySelectorAll("downhill-lab")].map((lab) => lab.ready));
    });
    await until(async () => assert.equal(await page.locator(".sheet > svg:empty").count(), 0, lesson));
    assert.equal(await page.getByRole("button", { name: "Embed this" }).count(), await page.locator("downhill-lab").count());
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, lesson);
    assert.deepEqual(await violations(page), [], lesson);
  }
  assert.deepEqual(faults, []);
});

test("a student predicts, solves and starts again, and a lecturer takes a figure away", async (t) => {
  const { page, faults } = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const says = (locator, pattern) => until(async () => assert.match(await locator.innerText(), pattern));
  await page.goto(`${site.url}lessons/hypothesis.html`);
  assert.equal(await page.locator("figure#level").isVisible(), false);
  await page.getByLabel("The median").press("Space");
  await says(page.locator(".prediction"), /Not so.*Right.*The best level line/s);

  const exercise = page.locator("#fit-by-hand");
  await exercise.getByLabel("θ₀").fill("-40");
  await exercise.getByLabel("θ₁").fill("0.228");
  await says(exercise.locator("#outcome"), /Solved/);
  await exercise.getByRole("button", { name: "Start again" }).press("Enter");
  await says(exercise.locator("#outcome"), /Not solved yet/);

  await page.locator("figure#level").getByRole("button", { name: "Embed this" }).press("Enter");
  await page.getByRole("dialog").getByRole("button", { name: "Copy it" }).first().press("Enter");
  await says(page.getByRole("dialog"), /Copied/);
  assert.deepEqual(await violations(page), []);
  const code = (await page.evaluate(() => navigator.clipboard.readText())) + (await page.getByLabel("As an iframe").inputValue());
  await page.keyboard.press("Escape");
  await page.locator("figure#level").getByRole("button", { name: "Open in the lab" }).press("Enter");
  await page.waitForURL(/\/lab\//);
  await says(page.locator("#verdicts"), /5659\.6/);

  await page.route("**/mine.html", (route) => route.fulfill({ contentType: "text/html", body: `<!doctype html><meta charset="utf-8">${code}` }));
  await page.goto(`${site.url}mine.html`);
  await says(page.locator("#verdicts"), /5659\.6/);
  await page.locator("body > iframe").scrollIntoViewIfNeeded();
  await says(page.frameLocator("body > iframe").locator("#verdicts"), /5659\.6/);
  assert.deepEqual(faults, []);
});

test("the front page takes a ball, offers its code, and keeps its language on the way to the lab", async (t) => {
  const { page, faults, scene } = await open(t);
  await page.goto(`${site.url}?lang=de`);
  await page.locator("#map .sheet").press("Enter");
  await until(async () => assert.equal((await scene()).starts.length, 1));
  assert.deepEqual(await violations(page), []);
  await page.getByRole("button", { name: "Einbetten" }).press("Enter");
  assert.match(await page.getByLabel("Als Tag").inputValue(), /courses\/ml\/dist\/element\.js.*"starts"/s);
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Zum Labor" }).press("Enter");
  await page.getByRole("button", { name: "Eine Formel" }).waitFor();
  assert.deepEqual(faults, []);
});

test("a link to the site's root, and work kept there, open in the lab", async (t) => {
  const { page, scene } = await open(t);
  const opens = () => until(async () => assert.deepEqual([page.url(), (await scene())?.cost], [site.lab, "x^2 + 7y^2"]));
  await page.goto(`${site.url}#scene=${deflateSync('{"cost": "x^2 + 7y^2"}').toString("base64url")}`, { waitUntil: "commit" });
  await opens();
  await page.goto(site.url);
  await page.evaluate((key) => {
    sessionStorage[key] = sessionStorage[`${key}lab/`];
    delete sessionStorage[`${key}lab/`];
  }, "downhill /courses/ml/");
  await page.reload({ waitUntil: "commit" });
  await opens();
});
