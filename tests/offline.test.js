import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { launch, root, serveSite } from "./support/browser.js";
import { until } from "./support/until.js";

const read = (name) => readFileSync(`${root}/public/${name}`);
const digest = (content) => createHash("sha256").update(content).digest("base64");

/** The files in which a later release differs: it has another stamp, and marks its front page. */
function nextRelease() {
  const stamp = read("dist/core.wasm").subarray(-16).toString();
  const files = { "index.html": `${read("index.html")}<p id="next">` };
  let worker = read("offline.js").toString();
  for (const [, name] of worker.matchAll(/"(dist\/\w+\.(?:js|wasm))"/g)) files[name] = Buffer.from(read(name).toString("latin1").replaceAll(stamp, "0".repeat(16)), "latin1");
  for (const [name, content] of Object.entries(files)) worker = worker.replace(digest(read(name)), digest(content));
  return { ...files, "offline.js": worker };
}

test("the site works offline, and changes release whole or not at all", async (t) => {
  const next = nextRelease();
  const guest = '<!doctype html><script type="module" src="site/dist/element.js"></script><downhill-lab only="map"></downhill-lab>';
  const hosted = { "offline.js": undefined, "../guest.html": guest };
  const upload = (files) => Object.assign(hosted, Object.fromEntries(Object.keys(next).map((name) => [name, files[name]])));
  const [site, browser] = await Promise.all([serveSite(hosted, "/site/"), launch()]);
  t.after(() => Promise.all([browser.close(), site.close()]));
  const context = await browser.newContext({ reducedMotion: "reduce", viewport: { width: 400, height: 500 } });
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const works = (tab) => tab.locator("downhill-lab").first().evaluate(async (lab) => (await lab.ready, true));
  const isNext = async () => (await page.locator("#next").count()) === 1;
  const visitGuest = async (check) => {
    const tab = await context.newPage();
    await tab.goto(new URL("/guest.html", site.url).href);
    await check(tab).finally(() => tab.close());
  };

  await t.test("scripts refuse a program of another release", async () => {
    upload({ "dist/core.wasm": next["dist/core.wasm"] });
    await visitGuest((tab) => assert.rejects(works(tab), /Reload the page/));
    upload({ "dist/core.wasm": next["dist/core.wasm"], "dist/worker.js": next["dist/worker.js"] });
    await visitGuest((tab) => assert.rejects(works(tab), /Reload the page/));
    upload({});
  });

  await page.goto(`${site.url}lessons/`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  await t.test("half an upload is not installed", async () => {
    upload({ ...next, "dist/core.wasm": read("dist/core.wasm") });
    const state = await page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      return new Promise((resolve) => installing.addEventListener("statechange", () => resolve(installing.state)));
    });
    assert.equal(state, "redundant");
  });

  await t.test("a new release waits for other tabs, while a page outside the site has it at once", async () => {
    upload(next);
    hosted["dist/math.otf"] = null; // it has not changed, so it is not needed again
    const other = await context.newPage();
    await other.goto(`${site.url}lessons/`);
    await page.goto(site.url);
    await page.locator('iframe[sandbox][data-state="drawn"]').waitFor();
    await page.getByRole("button", { name: "Reload" }).press("Enter");
    await page.getByText("Close your other").waitFor();
    assert.equal(await isNext(), false);
    await visitGuest(works);
    await other.close();
    await until(async () => {
      if (!(await isNext())) await page.getByRole("button", { name: "Reload" }).press("Enter", { timeout: 1000 });
      assert.ok(await isNext());
    });
    await works(page);
  });

  await t.test("with the host gone, pages that were never visited open", async () => {
    site.close();
    await page.goto(`${site.url}lessons/word2vec.html`);
    await works(page);
    await page.goto(`${site.url}lab?lang=de`);
    await page.getByRole("button", { name: "Eine Formel" }).waitFor();
    await page.locator('iframe[sandbox][data-state="drawn"]').waitFor();
  });
});
