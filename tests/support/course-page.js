import assert from "node:assert/strict";
import { after } from "node:test";
import { deflateSync } from "node:zlib";
import { launch, serveSite } from "./browser.js";
import { until } from "./until.js";

export const linkTo = (scene) => `#scene=${deflateSync(JSON.stringify(scene)).toString("base64url")}`;
export const drawn = 'iframe[data-state="drawn"]';

/** Starts a site and a browser for a file's tests. `files` can be added to, as for serveSite. */
export async function coursePages() {
  const files = {};
  const [site, browser] = await Promise.all([serveSite(files), launch()]);
  after(() => Promise.all([browser.close(), site.close()]));

  /** Opens a lecturer's page with the given body, or else a path on the site. The test fails on any uncaught error. */
  async function open(t, body, { init = "", ...options } = {}) {
    files["page.html"] = `<!doctype html><html lang="en"><title>Lecture</title><meta charset="utf-8"><meta name="viewport" content="width=device-width">
      <script type="module" src="dist/element.js"></script>${body}`;
    const page = await browser.newPage({ viewport: { width: 900, height: 700 }, reducedMotion: "reduce", ...options });
    const errors = [];
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
    page.on("pageerror", (error) => errors.push(error.message));
    t.after(() => page.close().then(() => assert.deepEqual(errors, [])));
    if (init) await page.addInitScript(init);
    await page.goto(site.url + (body.startsWith("<") ? "page.html" : body), { waitUntil: "domcontentloaded" });
    return {
      page,
      lab: page.locator("downhill-lab").first(),
      says: (selector, pattern, within = page) => until(async () => assert.match(await within.locator(selector).first().innerText(), pattern)),
    };
  }
  return { files, site, browser, open };
}

/** An init script that counts the page's calls to its workers in `calls`, and lists those in `workers`. */
export function watchWorkers() {
  Object.assign(window, { calls: 0, workers: [] });
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (...message) {
    if (!window.workers.includes(this)) window.workers.push(this);
    window.calls++;
    postMessage.apply(this, message);
  };
}
