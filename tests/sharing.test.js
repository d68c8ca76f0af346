import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { launch, openLab, serveSite } from "./support/browser.js";
import { until } from "./support/until.js";

const [site, browser] = await Promise.all([serveSite(), launch()]);
after(() => Promise.all([browser.close(), site.close()]));

const linkTo = (text) => `#scene=${deflateSync(text).toString("base64url")}`;
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const race = { surface: "himmelblau", methods: [{}, { optimizer: "adam" }], starts: [{ x: 1, y: 1 }, { x: -1, y: 0 }], camera: { yaw: 10, pitch: 70, zoom: 2 } };

/** The lab's own page, without its landscape. */
async function openPage(fragment = "", initScript = "") {
  const context = await browser.newContext({ reducedMotion: "reduce", permissions: ["clipboard-read", "clipboard-write"] });
  await context.route("**/landscape.wasm", () => {});
  const page = await context.newPage();
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
  await page.addInitScript(initScript);
  await page.goto(site.lab + fragment, { waitUntil: "domcontentloaded" });
  return { page, ...toolsFor(page) };
}

function toolsFor(page) {
  const scene = () => page.locator("downhill-lab").evaluate((lab) => lab.scene);
  const says = (id, pattern) => until(async () => assert.match(await page.locator(`#${id}`).innerText(), pattern));
  return {
    scene,
    says,
    becomes: (wanted) => until(async () => assert.deepEqual(await scene(), wanted)),
    async copy(form) {
      await page.evaluate(() => navigator.clipboard.writeText(""));
      await page.locator(`#copy-${form}`).press("Enter");
      let text;
      await until(async () => assert.ok((text = await page.evaluate(() => navigator.clipboard.readText()))));
      return text;
    },
    async download(id) {
      const [download] = await Promise.all([page.waitForEvent("download"), page.locator(`#${id}`).press("Enter")]);
      return readFile(await download.path());
    },
    /** Waits until the browser's storage holds an open scene that matches. */
    kept: (pattern) => until(async () => assert.match(await page.evaluate(() => new Promise((resolve) => {
      indexedDB.open("downhill").onsuccess = ({ target }) => {
        target.result.transaction("downhill").objectStore("downhill").get([sessionStorage["downhill /lab/"] ?? "", "open"]).onsuccess = (found) => resolve(found.target.result ?? "");
      };
    })), pattern)),
  };
}

test("links, embed code, undo and reload", async (t) => {
  const { page, scene, says, becomes, copy, kept } = await openPage(linkTo(JSON.stringify(race)));
  await says("minima", /A cost/);
  const results = await page.locator("#results").innerText();
  const link = await copy("link");

  await t.test("a slider's sweep is one step, and two sweeps are two", async () => {
    const states = [await scene()];
    await page.locator("#rate input").scrollIntoViewIfNeeded();
    const box = await page.locator("#rate input").boundingBox();
    for (const to of [0.3, 0.1]) {
      await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
      await page.mouse.down();
      await page.mouse.move(box.x + box.width * to, box.y + box.height / 2, { steps: 6 });
      await page.mouse.up();
      await copy("link"); // which is answered after all of the sweep
      states.push(await scene());
    }
    await page.locator("#undo").press("Enter");
    await becomes(states[1]);
    await page.keyboard.press("Control+z");
    await becomes(states[0]);
    await page.keyboard.press("Control+Shift+z");
    await becomes(states[1]);
  });

  await t.test("a link replays, and the work that it replaced survives it and a reload", async () => {
    await page.getByLabel("Cost", { exact: true }).fill("x^2 + 7y^2");
    await kept(/7y\^2/);
    const work = await scene();
    await page.goto(link, { waitUntil: "commit" });
    await until(async () => assert.equal(await page.locator("#results").innerText(), results));
    assert.deepEqual((await scene()).camera, race.camera);
    await until(() => assert.equal(page.url(), site.lab));
    await page.reload({ waitUntil: "domcontentloaded" });
    await until(async () => assert.equal(await page.locator("#results").innerText(), results));
    await page.locator("#undo").press("Enter");
    await becomes(work);
  });

  await t.test("a bad link says why, and changes nothing", async () => {
    const before = await scene();
    for (const [fragment, message] of [[new URL(link).hash.slice(0, -9), /cut short/], [linkTo(" ".repeat(50e6)), /limit of 1 MB/], [linkTo('{"version":2}'), /newer Downhill/]]) {
      await page.evaluate((hash) => (location.hash = hash), fragment);
      await says("upload", message);
    }
    assert.deepEqual(await scene(), before);
  });

  await t.test("embed code holds the scene, and names in it stay text", async () => {
    const name = '"></script><img src=x> Größe';
    await page.locator("#share .opener").press("Enter");
    await page.locator("#open-scene input").setInputFiles(file("a.json", JSON.stringify({ data: { table: `x,"${name.replaceAll('"', '""')}"\n1,2\n2,5\n4,6\n` }, starts: [{}] })));
    await says("minima", /θ/);
    const code = { tag: await copy("tag"), iframe: await copy("iframe") };
    assert.match(code.tag, /^[ -~\n]+$/, "a tag means the same in a page of any encoding");
    const [src, title] = await page.evaluate((html) => {
      const frame = new DOMParser().parseFromString(html, "text/html").querySelector("iframe");
      return [frame.src, frame.title];
    }, code.iframe);
    assert.equal(title, `Downhill: ${name}`);
    assert.equal(JSON.parse(inflateSync(Buffer.from(src.split("#scene=")[1], "base64url"))).data.target, name);

    const course = await page.context().newPage();
    await course.route("**/course.html", (route) => route.fulfill({ contentType: "text/html", body: `<!doctype html><meta charset="utf-8">${code.iframe}${code.tag}` }));
    await course.goto(`${site.url}course.html`, { waitUntil: "domcontentloaded" });
    const minima = await page.locator("#minima").textContent();
    await until(async () => assert.equal(await course.frameLocator("body > iframe").locator("#minima").textContent(), minima));
    await course.locator("downhill-lab").scrollIntoViewIfNeeded();
    await until(async () => assert.equal(await course.locator("#minima").textContent(), minima));
    assert.equal(await course.locator("img").count(), 0);
  });
  await page.context().close();
});

test("an exercise's tag holds its place, and Tab goes through it as it looks", async () => {
  const { page, copy } = await openPage(linkTo(JSON.stringify({ surface: "ravine", starts: [{ x: -2, y: 1 }], exercise: { goal: "converge", steps: 9, hints: ["Faster."] } })));
  await page.locator("#task").waitFor();
  await page.locator("#share .opener").press("Enter");
  const body = `<!doctype html>${await copy("tag")}<script>window.reserved = document.querySelector("downhill-lab").offsetHeight</script>`;
  await page.route("**/course.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${site.url}course.html`, { waitUntil: "domcontentloaded" });
  await page.locator("#next-hint").waitFor();
  assert.equal(await page.locator("downhill-lab").evaluate((lab) => lab.offsetHeight - window.reserved), 0);

  const visited = [];
  while (visited.length < 20 && visited.at(-1) !== "next-hint") {
    await page.keyboard.press("Tab");
    visited.push(await page.locator("downhill-lab").evaluate((lab) => lab.shadowRoot.activeElement?.closest("[id]").id));
  }
  const landmarks = ["map", "loss", "play", "rate", "next-hint"];
  assert.deepEqual(visited.filter((id) => landmarks.includes(id)), landmarks);
  await page.context().close();
});

test("a link wins over kept work that needs the larger program", async () => {
  const { page, scene, kept } = await openPage(linkTo('{"word2vec": {"epochs": 2}}'));
  await page.locator("#vectors").waitFor();
  await kept(/word2vec/);
  await page.goto(`${site.url}icon.svg`);
  const linked = '{"cost": "x^4"}';
  // The link's text is held back, so that it is sure to come while the lab is moving.
  await page.addInitScript((size) => {
    const { text } = Blob.prototype;
    const moving = new Promise((resolve) => (window.hasAskedForVectors = resolve));
    Blob.prototype.text = function () { return this.size === size ? moving.then(() => text.call(this)) : text.call(this); };
  }, linked.length);
  await page.context().route("**/vectors.wasm", async (route) => {
    await page.evaluate(() => new Promise((resolve) => {
      document.querySelector("downhill-lab").addEventListener("downhill-input", ({ detail }) => detail.id === "page:open-link" && resolve());
      window.hasAskedForVectors();
    }));
    await route.continue();
  });
  await page.goto(site.lab + linkTo(linked), { waitUntil: "domcontentloaded" });
  await until(async () => assert.equal((await scene())?.cost, "x^4"));
  await page.context().close();
});

test("a large table is offered as a file, survives a reload, and opens when dropped", async () => {
  const { page, says, download, kept } = await openPage();
  const rows = Array.from({ length: 60_000 }, (_, i) => `${Math.sin(i).toFixed(5)},${(2 * Math.sin(i) + Math.cos(7 * i)).toFixed(5)}`);
  await page.locator("#share .opener").press("Enter");
  await page.locator("#open-scene input").setInputFiles(file("large.csv", `x,y\n${rows.join("\n")}`));
  await kept(/large\.csv/);
  await says("verdicts", /Converged/);
  await page.locator("#copy-link").press("Enter");
  await says("share-status", /too much data for a link/);
  const saved = await download("save-instead");
  assert.equal(JSON.parse(saved).data.table.split("\n").length, 60_002);

  await page.locator("#from-formula").press("Enter");
  await kept(/^(?!.*large)\{/);
  await page.reload({ waitUntil: "domcontentloaded" });
  await page.locator("#share .opener").press("Enter");
  await until(async () => assert.ok(Number((await page.evaluate(() => sessionStorage["downhill /lab/"])).split(" ")[1]) > await page.evaluate(() => performance.timeOrigin)));
  await page.locator("#from-data").press("Enter");
  await says("verdicts", /Converged/);
  assert.ok(saved.equals(await download("save-scene")));

  await page.locator("downhill-lab").evaluate((lab, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "race.json"));
    lab.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, JSON.stringify(race));
  await says("about", /Four minima/);
  await page.context().close();
});

test("with storage and the clipboard blocked, the lab works and says so", async () => {
  const block = `for (const name of ["indexedDB", "sessionStorage"]) Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
    Object.defineProperty(navigator, "clipboard", { value: undefined });`;
  const { page, says } = await openPage(linkTo(JSON.stringify(race)), block);
  await says("minima", /A cost/);
  await says("cannot-keep", /a reload would lose it/);
  await page.locator("#copy-link").press("Enter");
  assert.match(await page.locator("#share-text textarea").inputValue(), /#scene=[\w-]+$/);
  await page.context().close();
});

test("figures and the landscape are exported as pictures", async () => {
  const { page, errors } = await openLab(browser, site.lab + linkTo(JSON.stringify(race)), { reducedMotion: "reduce" });
  const { download, says } = toolsFor(page);
  const look = (bytes, type) => page.evaluate(async (src) => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    const context = new OffscreenCanvas(60, 60).getContext("2d");
    context.drawImage(image, 0, 0, 60, 60);
    return { width: image.width, colours: new Set(new Uint32Array(context.getImageData(0, 0, 60, 60).data.buffer)).size };
  }, `data:${type};base64,${bytes.toString("base64")}`);
  await says("minima", /A cost/);
  await page.locator("#share .opener").press("Enter");
  const [svg, png] = [await look(await download("export-svg"), "image/svg+xml"), await look(await download("export-png"), "image/png")];
  assert.equal(png.width, 3 * svg.width);
  await page.locator("#export-figure select").selectOption("landscape");
  await page.locator("#export-svg:disabled").waitFor();
  await page.evaluate(() => ((document.body.style.paddingBottom = "900px"), document.querySelector("downhill-lab").shadowRoot.querySelector("#export-png").scrollIntoView()));
  const outOfSight = await download("export-png");
  const landscape = await look(outOfSight, "image/png");
  await page.locator("downhill-lab").evaluate((lab) => lab.drop({ x: 1, y: 1 }));
  await until(async () => assert.ok(!outOfSight.equals(await download("export-png")), "it is up to date"));
  for (const { colours } of [svg, png, landscape]) assert.ok(colours > 400, `${colours} colours`);
  assert.deepEqual(errors, []);
  await page.close();
});
