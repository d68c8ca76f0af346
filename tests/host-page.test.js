// How a lab gets along with a lecturer's page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { coursePages, drawn, linkTo, watchWorkers } from "./support/course-page.js";
import { until } from "./support/until.js";

const { files, site, open } = await coursePages();
files["line.csv"] = "hours,mark\n1,3\n2,5\n4,9\n";
files["bowl.json"] = JSON.stringify({ cost: "(x-3)^2 + y^2", starts: [{ x: 0, y: 1 }] });

test("a lab on a page", async (t) => {
  const init = `(${watchWorkers})(); window.globalsBefore = Object.keys(window)`;
  const { page, lab, says } = await open(t, `<style>button, p { color: rgb(255, 0, 0) } body { letter-spacing: 9px }</style><button class="button" id="play">Mine</button>
    <downhill-lab src="bowl.json" hide="landscape"></downhill-lab><div style="height: 3000px"></div><aside></aside>`, { init, reducedMotion: "no-preference" });
  const style = (selector, property) => lab.locator(selector).first().evaluate((element, name) => getComputedStyle(element)[name], property);
  const set = (attributes) => lab.evaluate((element, all) => {
    for (const [name, value] of Object.entries(all)) element.setAttribute(name, value);
    return element.ready;
  }, attributes);

  await t.test("opens the scene of src, and leaks neither styles nor globals", async () => {
    await says("#minima", /x = 3/);
    assert.deepEqual(await page.evaluate(() => Object.keys(window).filter((name) => !window.globalsBefore.includes(name) && !name.startsWith("__"))), ["globalsBefore"]);
    assert.deepEqual(await page.evaluate(() => [document.styleSheets.length, document.adoptedStyleSheets.length, getComputedStyle(document.querySelector("button")).borderRadius]), [1, 0, "0px"]);
    assert.deepEqual([await style("#drop", "color"), await style("#about, #verdict-0 p", "letterSpacing")], ["rgb(29, 43, 51)", "normal"]);
  });

  await t.test("takes its theme and its colours from the page, in its figures too", async () => {
    const size = async () => Number(await lab.locator("#loss text").first().getAttribute("font-size"));
    const usual = await size();
    await set({ theme: "projector" });
    await until(async () => assert.ok((await size()) > 1.2 * usual));
    assert.equal(await style(".box", "backgroundColor"), "rgb(255, 255, 255)");
    await page.addStyleTag({ content: ":root { --downhill-ink: oklch(0 0 0); --downhill-muted: #123456; --downhill-accent: #654321 }" });
    await lab.locator('#loss text[fill="#123456"]').first().waitFor();
    assert.equal(await style("#play", "backgroundColor"), "rgb(101, 67, 33)");
    await set({ theme: "auto" });
    await page.setViewportSize({ width: 3840, height: 2160 });
    await until(async () => assert.equal(await size(), 2 * usual));
    assert.equal(await style(".box", "fontSize"), "28px");
    await page.setViewportSize({ width: 900, height: 700 });
  });

  await t.test("tells a screen reader nothing new of the step slider while it plays", async () => {
    await set({ "learning-rate": "0.0001" });
    await lab.locator('#play[aria-label="Pause"]').waitFor();
    await lab.locator("#cursor input").focus();
    const heard = () => lab.locator("#cursor input").evaluate((slider) => [slider.value, slider.ariaValueText]);
    const [before, seen] = [await heard(), await lab.locator("#cursor .reading").innerText()];
    await until(async () => assert.notEqual(await lab.locator("#cursor .reading").innerText(), seen));
    assert.deepEqual(await heard(), before);
  });

  await t.test("does no work out of sight, and carries on when it has been moved into it", async () => {
    const callsInFrames = () => page.evaluate(async () => {
      const before = window.calls;
      for (let i = 0; i < 30; i++) await new Promise(requestAnimationFrame);
      return window.calls - before;
    });
    await lab.evaluate((element) => element.drop({ x: -4, y: 4 }));
    await page.evaluate(() => scrollTo(0, 9999));
    await until(async () => assert.equal(await callsInFrames(), 0));
    assert.equal(await lab.locator("#play").getAttribute("aria-label"), "Pause");
    await lab.evaluate((element) => (document.querySelector("aside").append(element), element.scrollIntoView()));
    await until(async () => assert.ok((await callsInFrames()) > 0));
    assert.equal(await lab.evaluate((element) => element.scene.starts.length), 2);
  });

  await t.test("fits the table of data, and lets keys move its points, a start and a sweep's rate", async () => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await lab.evaluate((element) => ["src", "learning-rate"].forEach((name) => element.removeAttribute(name)));
    await set({ data: "line.csv", only: "data map verdicts sweep", show: "sweep" });
    await says("#verdicts", /Converged.*θ₁ = (2|1\.99)/);
    const scene = () => lab.evaluate((element) => element.scene);
    const carry = async (id, reading, keys) => {
      const sheet = lab.locator(`#${id} .sheet`).first();
      await sheet.press("ArrowUp");
      await says(`#${id} .keys`, /N jumps/);
      await sheet.press("n");
      await until(async () => assert.match(await sheet.locator("[aria-live]").textContent(), reading));
      for (const key of keys) await sheet.press(key);
    };
    const before = await scene();
    await carry("map", /cost/, [" ", "ArrowRight", "ArrowUp", " "]);
    await until(async () => assert.notDeepEqual((await scene()).starts, before.starts));
    assert.equal((await scene()).starts.length, 1);
    await carry("data", /row 1/, [" ", "ArrowUp", " "]);
    await until(async () => assert.notEqual((await scene()).data.table, before.data.table));
    await lab.locator("#sweep-progress").waitFor({ state: "detached" });
    await carry("sweep", /rate/, ["Enter"]);
    await until(async () => assert.notDeepEqual((await scene()).methods, before.methods));
  });
});

test("paper shows a landscape, a map for one out of sight, and a note for a lab that has not loaded", async (t) => {
  const { page } = await open(t, `<downhill-lab only="landscape"></downhill-lab><div style="height: 1500px"></div>
    <downhill-lab only="landscape" loading="eager"></downhill-lab><downhill-lab only="loss"></downhill-lab>`);
  const labs = page.locator("downhill-lab");
  await Promise.all([labs.first().locator(drawn).waitFor(), labs.nth(1).locator("#map canvas[width]").waitFor()]);
  assert.match(await labs.last().locator(".unprinted").textContent(), /print again/);
  const pdf = (await page.pdf()).toString("latin1");
  const pictures = [...pdf.matchAll(/\/Subtype \/Image\s+\/Width (\d+)[^]*?\/Length (\d+)/g)].filter(([, , bytes]) => bytes > 20_000);
  assert.deepEqual(pictures.map(([, width]) => width > 500), [true, false]);
  await labs.last().locator("#loss").waitFor();

  await t.test("a frame and its lab heed nobody else", async () => {
    const frame = await (await page.locator(drawn).elementHandle()).contentFrame();
    const label = () => frame.locator("canvas").getAttribute("aria-label");
    const usual = await label();
    await page.evaluate(() => new Promise((resolve) => {
      addEventListener("message", resolve);
      postMessage({ kind: "event", event: { kind: "drop", u: 0.5, v: 0.5 } }, "*");
    }));
    await frame.evaluate(() => new Promise((resolve) => {
      addEventListener("message", ({ source }) => source === window && resolve());
      postMessage({ kind: "describe", label: "Forged" }, "*");
    }));
    assert.equal(await label(), usual);
    assert.equal(await labs.first().evaluate(async (lab) => (await lab.drop({ x: 1, y: 1 }), lab.scene.starts.length)), 1);
    await frame.evaluate(() => parent.postMessage({ kind: "event", event: { kind: "drop", u: 0.5, v: 0.5 } }, "*"));
    await until(async () => assert.equal(await labs.first().evaluate((lab) => lab.scene.starts.length), 2, "the same message counts when the frame sends it"));
  });
});

test("an exercise in an iframe is solved by touch, its markup stays text, and a class is marked at once", async (t) => {
  const markup = '<img src=x onerror="document.title=1"></text></svg></math>';
  const scene = {
    data: { table: `"${markup.replaceAll('"', '""')}",y\n1,2\n2,5\n4,6\n`, name: markup, scale: true }, starts: [{ theta0: 0, theta1: 0 }],
    exercise: { goal: "diverge", task: markup, hints: [markup] }, controls: { hide: ["landscape", "subject"] }, show: { step: true, graph: true, report: true },
  };
  const { page, says } = await open(t, `<iframe src="${site.url.replace("127.0.0.1", "localhost")}dist/embed.html${linkTo(scene)}" width="100%" height="640" style="border: 0"></iframe>
    <script>window.solved = new Promise((resolve) => addEventListener("message", ({ data }) => resolve(data)))</script>`, { hasTouch: true, viewport: { width: 360, height: 680 } });
  const frame = page.frameLocator("iframe");
  await says("#outcome", /Not solved yet.*settles/s, frame);
  await frame.locator("#next-hint").tap();
  await says("#hint-0", /<img src=x/, frame);
  const slider = frame.locator("#rate input");
  await slider.tap({ position: { x: (await slider.boundingBox()).width - 3, y: 12 } });
  const { type, detail } = await page.evaluate(() => window.solved);
  assert.deepEqual([type, detail.goal], ["downhill:solve", "diverge"]);
  for (const id of ["task", "data", "report", "graph"]) assert.ok((await frame.locator(`#${id}`).textContent()).includes("<img src=x"), id);

  await frame.locator("#check-results .opener").tap();
  await frame.locator("#result-file input").setInputFiles([detail.result, detail.result.replace('"name":""', `"name":${JSON.stringify(markup)}`)]
    .map((text, i) => ({ name: `${i}.json`, mimeType: "application/json", buffer: Buffer.from(text) })));
  await says("#marks", /yes.*0\.json\s+<img.*no.*altered.*1\.json/s, frame);
  assert.equal(await frame.locator("img").count(), 0);
});

test("a finger drags a handle straight up, and scrolls the page anywhere else", async (t) => {
  const scene = { data: { example: "portland" }, still: true, starts: [{ theta0: 300, theta1: 0 }], controls: { only: ["data"] } };
  const { page, lab } = await open(t, `<downhill-lab compact link="${linkTo(scene)}"></downhill-lab><div style="height: 3000px"></div>`, { hasTouch: true, viewport: { width: 360, height: 680 } });
  const touch = await page.context().newCDPSession(page);
  const swipeUp = async (x, y) => {
    for (const [type, up] of [["touchStart", 0], ["touchMove", 20], ["touchMove", 40], ["touchMove", 60], ["touchEnd"]]) {
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: up === undefined ? [] : [{ x, y: y - up }] });
    }
  };
  const sheet = await until(async () => {
    const box = await lab.locator("#data .sheet").boundingBox();
    assert.equal((await lab.locator("#data .sheet > svg").boundingBox()).width, box.width, "it is drawn at its own size");
    return box;
  });
  const handle = await lab.locator("#data .sheet > svg").evaluate((svg) => [...svg.querySelectorAll("rect, path")].map((shape) => shape.getBoundingClientRect().toJSON())
    .find(({ width, height }) => width > 8 && width < 16 && Math.abs(width - height) < 0.5));
  await swipeUp(handle.x + 15, handle.y + 15);
  await until(async () => assert.notDeepEqual((await lab.evaluate((element) => element.scene)).starts, scene.starts));
  assert.equal(await page.evaluate(() => scrollY), 0);
  await swipeUp(sheet.x + sheet.width / 2, sheet.y + 70);
  await page.waitForFunction(() => scrollY > 0);
});
