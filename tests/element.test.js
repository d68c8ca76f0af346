import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { launch, root } from "./support/browser.js";
import { until } from "./support/until.js";

const folder = mkdtempSync(path.join(tmpdir(), "downhill-"));
mkdirSync(path.join(folder, "course/node_modules"), { recursive: true });
const inCourse = (name) => path.join(folder, "course", name);
for (const [name, to] of Object.entries({ downhill: "public/dist", reveal: "node_modules/reveal.js/dist", "node_modules/downhill": "." })) symlinkSync(path.join(root, to), inCourse(name));

/** A dumb host, which calls wasm plain text. */
async function host(headers = {}) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const asked = [];
  const server = createServer(async (request, response) => {
    const file = path.join(folder, new URL(request.url, "http://host").pathname);
    const content = await readFile(file).catch(() => null);
    asked.push(path.basename(file));
    response.writeHead(content ? 200 : 404, { "content-type": types[path.extname(file)] ?? "text/plain", ...headers }).end(content);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  after(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}/course/`, asked };
}

const guide = readFileSync(path.join(root, "docs/embedding.md"), "utf8");
const examples = [...guide.matchAll(/```html\n([^`]+)```/g)].map((match) => match[1]);
const policy = /`(default-src[^`]+)`/.exec(guide)[1];
const [browser, plain, strict, assets] = await Promise.all([launch(), host(), host({ "content-security-policy": policy }), host({ "access-control-allow-origin": "*" })]);
const isolated = await host({ "cross-origin-embedder-policy": "require-corp" });
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

const script = '<script type="module" src="downhill/element.js"></script>';
const drawn = 'iframe[data-state="drawn"]';

async function open(t, html, { url = `${plain.url}page.html`, init = "", ...options } = {}) {
  writeFileSync(inCourse("page.html"), `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">${html}`);
  const page = await browser.newPage({ viewport: { width: 900, height: 700 }, reducedMotion: "reduce", ...options });
  const errors = [];
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && !/favicon/.test(message.text()) && errors.push(message.text()));
  t.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  await page.addInitScript(init);
  await page.goto(url);
  return page;
}
const onLab = (page, act) => page.locator("downhill-lab").first().evaluate(act);

test("the guide's first tag runs in a sub-folder, takes no focus and lets the wheel scroll", async (t) => {
  const page = await open(t, `${examples[0]}<p style="height: 2000px">After</p>`);
  const top = async () => (await page.getByText("After", { exact: true }).boundingBox()).y;
  const before = await top();
  await page.locator(drawn).waitFor();
  assert.equal(await top(), before);
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
  assert.equal(await onLab(page, async (lab) => (await lab.drop({ x: 2, y: 2 })).params.x.toFixed(2)), "3.00");
  if (process.env.SHOT) await page.screenshot({ path: process.env.SHOT });
  await page.locator(drawn).click();
  await page.mouse.wheel(0, 600);
  await page.mouse.wheel(0, 600);
  await page.waitForFunction(() => scrollY > 0);
});

test("a bare figure fetches no landscape, ignores a swipe, follows the page and prints", async (t) => {
  plain.asked.length = 0;
  const page = await open(t, `${examples[1]}<p style="height: 2000px"></p>`, { hasTouch: true, viewport: { width: 320, height: 600 } });
  await page.locator("#map svg g").first().waitFor({ state: "attached" });
  assert.equal(await page.locator("downhill-lab :is(input, button, select, textarea):visible").count(), 1);
  const touch = await page.context().newCDPSession(page);
  for (const [type, y] of [["touchStart", 200], ["touchMove", 170], ["touchMove", 140], ["touchEnd"]]) await touch.send("Input.dispatchTouchEvent", { type, touchPoints: y ? [{ x: 200, y }] : [] });
  assert.equal(await onLab(page, async (lab) => (await lab.drop({ x: 1, y: 1 }), lab.scene.starts.length)), 2);
  await page.evaluate(() => (document.body.style.color = "white"));
  await page.locator('.box[data-theme="dark"]').waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  assert.ok(!plain.asked.includes("landscape.wasm"));
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  assert.deepEqual([await page.locator("#map .sheet").isVisible(), await page.locator("#rate input").isVisible()], [true, false]);
});

test("a scene outlives a mistake, a removal and its worker, with all of a large table", async (t) => {
  const page = await open(t, examples[2]);
  await page.waitForFunction(() => document.title === "converged");
  const seen = await onLab(page, async (lab) => {
    const events = new Set();
    for (const type of ["change", "settle", "error"]) lab.addEventListener(type, () => events.add(type));
    lab.setAttribute("hide", "mpa");
    const message = await lab.ready.catch((error) => error.message);
    lab.remove();
    await Promise.resolve();
    document.body.append(lab);
    await lab.drop({ x: 0, y: 1 });
    return { message, events: [...events].toSorted(), starts: lab.scene.starts.length };
  });
  assert.match(seen.message, /There is no control mpa/);
  assert.deepEqual([seen.events, seen.starts], [["change", "error", "settle"], 2]);
  const restarted = page.waitForEvent("worker");
  await page.workers()[0].evaluate(() => void setTimeout(() => { throw new Error("The end."); })).catch(() => {});
  await restarted;
  assert.equal(await onLab(page, async (lab) => (await lab.drop({ x: 2, y: 2 }), lab.scene.starts.length)), 3);
  assert.equal(await onLab(page, async (lab) => {
    lab.scene = { data: { table: `x,y\n${Array.from({ length: 60_000 }, (_, i) => `${i % 97},${i % 89}\n`).join("")}` }, controls: { only: ["loss"] } };
    await lab.ready;
    return lab.scene.data.table.trim().split("\n").length;
  }), 60_001);
});

test("twenty share their downloads and a worker, and survive a lost context", async (t) => {
  plain.asked.length = 0;
  const page = await open(t, script + '<downhill-lab only="landscape" start="x=1, y=1"></downhill-lab>'.repeat(20), { viewport: { width: 500, height: 400 } });
  await page.locator(drawn).first().waitFor();
  assert.equal(await page.locator("downhill-lab").last().evaluate((lab) => lab.scene), undefined);
  await page.evaluate(() => Promise.all([...document.querySelectorAll("downhill-lab")].map((lab) => lab.ready)));
  const last = page.locator("downhill-lab").last();
  await last.scrollIntoViewIfNeeded();
  await last.locator(drawn).waitFor();
  const canvas = last.locator("iframe").contentFrame().locator("canvas");
  await canvas.evaluate((old) => ((window.isOld = true), old.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()));
  await until(async () => assert.equal(await canvas.evaluate(() => window.isOld), undefined));
  await last.locator(drawn).waitFor();
  assert.deepEqual(await last.evaluate((lab) => lab.scene.starts), [{ x: 1, y: 1 }]);
  assert.deepEqual(plain.asked.filter((name) => name.endsWith(".wasm")), ["core.wasm", "landscape.wasm"]);
  assert.equal(page.workers().length, 1);
  assert.ok((await page.locator("iframe").count()) <= 3);
});

test("without WebGL2 the map stands in", async (t) => {
  const page = await open(t, `${script}<downhill-lab only="landscape"></downhill-lab>`, { init: "delete window.WebGL2RenderingContext" });
  await page.locator("#map").waitFor();
});

test("the guide's policy is enough", async (t) => {
  const page = await open(t, `${script}<downhill-lab></downhill-lab>`, { url: `${strict.url}page.html` });
  await page.locator(drawn).waitFor();
});

test("a host that refuses a sandboxed frame its script still gets a landscape", async (t) => {
  writeFileSync(inCourse("page.html"), `<!doctype html>${examples[0]}`);
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(`${isolated.url}page.html`);
  await page.locator(`${drawn}:not([sandbox])`).waitFor({ timeout: 120_000 });
});

test("the assets may be on another origin", async (t) => {
  const page = await open(t, examples[0].replace("downhill/", `${assets.url}downhill/`));
  await page.locator(drawn).waitFor();
});

test("the guide's iframe runs, and passes solve on", async (t) => {
  const page = await open(t, examples[3]);
  await page.evaluate(() => addEventListener("message", ({ data }) => (document.title = data.type)));
  const frame = page.frameLocator("iframe");
  await frame.locator("#map").waitFor();
  await frame.locator("downhill-lab").dispatchEvent("solve");
  await page.waitForFunction(() => document.title === "downhill:solve");
});

test("from a file, a page says what to do", async (t) => {
  const page = await open(t, examples[0], { url: `file://${inCourse("page.html")}` });
  await page.getByText("a page on a web server").waitFor();
});

test("on a reveal.js slide, a slider keeps its keys", async (t) => {
  const page = await open(t, `<link rel="stylesheet" href="reveal/reveal.css"><div class="reveal"><div class="slides"><section>${examples[1]}</section><section>Next</section></div></div>
    <script src="reveal/reveal.js"></script><script>Reveal.initialize()</script>`);
  await page.locator("#rate input").press("ArrowRight");
  await page.waitForFunction(() => document.querySelector("downhill-lab").scene.methods[0].learningRate > 0.05);
  assert.equal(await page.evaluate(() => Reveal.getIndices().h), 0);
});

test("Vite bundles it", async (t) => {
  writeFileSync(inCourse("index.html"), '<!doctype html><script type="module">import "downhill/element.js";</script><downhill-lab only="landscape"></downhill-lab>');
  await (await import("vite")).build({ root: inCourse("."), base: "./", logLevel: "error" });
  const page = await open(t, "", { url: `${plain.url}dist/index.html` });
  await page.locator(drawn).waitFor();
});

test("Vite's development server runs an installed copy", async (t) => {
  const app = path.join(folder, "app");
  for (const file of ["package.json", "public/dist"]) cpSync(path.join(root, file), path.join(app, "node_modules/downhill", file), { recursive: true });
  writeFileSync(path.join(app, "index.html"), '<!doctype html><script type="module">import "downhill/element.js";</script><downhill-lab only="landscape"></downhill-lab>');
  const server = await (await import("vite")).createServer({ root: app, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  await server.listen();
  t.after(() => server.close());
  const page = await open(t, "", { url: server.resolvedUrls.local[0] });
  await page.locator(drawn).waitFor();
});
