import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, openLab, pixelsOf, serveSite } from "./support/browser.js";
import { marksIn } from "./support/colours.js";
import { until } from "./support/until.js";

const [site, browser] = await Promise.all([serveSite(), launch()]);
after(() => Promise.all([browser.close(), site.close()]));

function inLab(name, options, body) {
  test(name, async () => {
    const lab = await openLab(browser, site.lab, options);
    try {
      await body({ ...lab, says: (id, pattern) => until(async () => assert.match(await lab.page.locator(`#${id}`).innerText(), pattern)) });
      assert.deepEqual(lab.errors, []);
    } finally {
      await lab.page.close();
    }
  });
}

const atOnce = { reducedMotion: "reduce" };

inLab("two clicks on a typed formula's landscape find two minima", {}, async ({ page, at, landscape, says }) => {
  await page.getByLabel("Cost", { exact: true }).fill("(x² − 6)²/30 + y²/4 + x/10");
  await until(async () => assert.match(await page.locator("#reading").innerHTML(), /<mn>30<\/mn>/));
  await page.mouse.click(...(await at(0.4, 0.35)));
  await page.mouse.click(...(await at(0.68, 0.45)));
  await says("minima", /A cost −0.248 at x = −2.51, y = 0\s+B cost 0.2417 at x = 2.384, y = 0/);
  await until(async () => assert.deepEqual(marksIn(await pixelsOf(landscape)), ["A", "B"]));
});

inLab("Ctrl+Z takes back a click on the landscape", atOnce, async ({ page, at, scene }) => {
  for (const x of [0.4, 0.6]) await page.mouse.click(...(await at(x, 0.45)));
  await until(async () => assert.equal((await scene()).starts?.length, 2));
  await page.keyboard.press("Control+z");
  await until(async () => assert.equal((await scene()).starts?.length, 1));
});

inLab("a mistake is pointed at, and mended in one click", atOnce, async ({ page, scene, says }) => {
  await page.getByLabel("Cost", { exact: true }).fill("x^2 + sine(y)");
  await says("cost", /Did you mean sin\?/);
  assert.equal(await page.locator("#cost mark").innerText(), "sine");
  await page.locator("#cost button").click();
  await until(async () => assert.equal((await scene()).cost, "x^2 + sin(y)"));
});

inLab("a selected value stays selected when the lab changes it, so typing still replaces it", atOnce, async ({ page, scene }) => {
  const rate = page.getByLabel("Exact rate", { exact: true });
  const before = await rate.inputValue();
  await rate.selectText();
  await page.locator("#optimizer select").selectOption("momentum");
  await until(async () => assert.notEqual(await rate.inputValue(), before));
  await page.keyboard.type("2\n");
  await until(async () => assert.equal((await scene()).methods[0].learningRate, 2));
});

inLab("a formula that comes while another is being typed is shown once the field is left", atOnce, async ({ page, scene }) => {
  const cost = page.getByLabel("Cost", { exact: true });
  await cost.fill("x^2 + 3y^2");
  await until(async () => assert.equal((await scene()).cost, "x^2 + 3y^2"));
  await page.locator("downhill-lab").evaluate((lab) => Object.assign(lab, { scene: { cost: "x^4" } }).ready);
  assert.equal(await cost.inputValue(), "x^2 + 3y^2");
  await cost.blur();
  assert.equal(await cost.inputValue(), "x^4");
});

inLab("mouse and keyboard turn the view, and a start can be dragged", { ...atOnce, deviceScaleFactor: 2, viewport: { width: 700, height: 560 } },
  async ({ page, at, landscape, scene }) => {
    const frame = landscape.contentFrame();
    assert.deepEqual(await frame.locator("canvas").evaluate((c) => [c.width, c.height]),
      await frame.locator("body").evaluate((body) => [2 * body.clientWidth, 2 * body.clientHeight]), "it is sharp on HiDPI");
    const drag = async (from, to) => {
      await page.mouse.move(...(await at(...from)));
      await page.mouse.down();
      await page.mouse.move(...(await at(...to)), { steps: 2 });
      await page.mouse.up();
    };
    await drag([0.1, 0.9], [0.3, 0.9]);
    await until(async () => assert.ok((await scene()).camera.yaw > 10));
    await page.keyboard.press("m");
    await until(async () => assert.deepEqual((await scene()).camera, { yaw: 0, pitch: 90, zoom: 1 }));

    // Chromium rounds the frame's place for some events and not for others, so it is put on a whole pixel.
    const { y: top } = await landscape.boundingBox();
    await page.addStyleTag({ content: `downhill-lab { position: relative; top: ${Math.ceil(top) - top}px }` });
    await page.mouse.click(...(await at(0.6, 0.3)));
    const [dropped] = await until(async () => (await scene()).starts.map((start) => start));
    assert.ok(dropped.x > 0 && dropped.y > 0);
    await page.locator("#minimum-2").waitFor();
    // The frame is in another process. Once it has this later message, it has the start too.
    await frame.locator("body").evaluate(() => addEventListener("message", ({ data }) => (window.caughtUp ||= data.kind === "later")));
    await landscape.evaluate((iframe) => iframe.contentWindow.postMessage({ kind: "later" }, "*"));
    await until(async () => assert.ok(await frame.locator("body").evaluate(() => window.caughtUp)));
    await drag([0.6, 0.3], [0.4, 0.3]);
    await until(async () => assert.ok((await scene()).starts[0].x < 0));
    assert.equal((await scene()).starts.length, 1);
    assert.ok(Math.abs((await scene()).starts[0].y - dropped.y) < 1e-6, "from above, the map is true");

    await page.mouse.move(...(await at(0.5, 0.5)));
    await page.mouse.wheel(0, -300);
    await until(async () => assert.ok((await scene()).camera.zoom > 1.2));
    await page.keyboard.press("Tab");
    await until(async () => assert.equal(await page.locator(":focus").last().getAttribute("id"), "above", "Tab leaves the landscape"));
  });

inLab("on a phone, a tap drops a ball and two fingers zoom", { ...atOnce, hasTouch: true, isMobile: true, viewport: { width: 360, height: 720 } },
  async ({ page, at, scene, says }) => {
    await page.touchscreen.tap(...(await at(0.5, 0.5)));
    await says("verdicts", /Converged/);
    const touch = await page.context().newCDPSession(page);
    const fingers = (spread) => Promise.all([-spread, spread].map(async (dx, id) => ({ id, x: (await at(0.5 + dx, 0.8))[0], y: (await at(0, 0.8))[1] })));
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: await fingers(0.1) });
    for (const spread of [0.15, 0.2, 0.3]) await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: await fingers(spread) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await until(async () => assert.ok((await scene()).camera.zoom > 1.5));
    assert.equal((await scene()).starts.length, 1);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });

function countDraws() {
  const draw = WebGL2RenderingContext.prototype.drawElements;
  window.draws = 0;
  WebGL2RenderingContext.prototype.drawElements = function (...args) {
    window.draws++;
    return draw.apply(this, args);
  };
}

inLab("basins have their shares, and an idle or hidden landscape draws nothing", { initScript: countDraws }, async ({ page, landscape, says }) => {
  await page.getByLabel("Surface").selectOption("himmelblau");
  await page.getByRole("button", { name: "Basins" }).press("Enter");
  await says("minima", /(% of starts[^]+){4}/);
  await page.locator("#basins-progress").waitFor({ state: "detached" });

  const frame = page.frames()[1];
  const draws = () => frame.evaluate(() => window.draws);
  const drawsIn = async (frames) => {
    const start = await draws();
    for (let i = 0; i < frames; i++) await page.evaluate(() => new Promise(requestAnimationFrame));
    return (await draws()) - start;
  };
  await until(async () => assert.equal(await drawsIn(60), 0));
  let before = await draws();
  await page.getByRole("button", { name: "Drop a ball" }).press("Enter");
  await until(async () => assert.ok((await draws()) > before));

  await page.evaluate(() => (document.body.style.paddingBottom = "3000px"));
  await page.evaluate(() => scrollTo(0, 2500));
  await until(async () => assert.equal(await drawsIn(20), 0));
  await page.locator("#rain").dispatchEvent("click");
  await until(async () => assert.equal(await page.locator("#rain").getAttribute("aria-pressed"), "true"));
  assert.equal(await drawsIn(30), 0);
  before = await draws();
  await landscape.scrollIntoViewIfNeeded();
  await until(async () => assert.ok((await draws()) > before));
});

inLab("a file is picked, dropped or pasted, and its names stay text", atOnce, async ({ page, says }) => {
  await page.getByRole("button", { name: "Fit to data" }).click();
  await page.locator("#file input").setInputFiles({ name: "homes.csv", mimeType: "text/csv", buffer: Buffer.from("<img src=x>;y\n1,5;2,5\n2,5;4,5\n") });
  await says("verdicts", /Converged.*θ₀ = −0.[45]\d*, θ₁ = (2|1.99\d)/);
  assert.match(await page.locator("#data svg").first().textContent(), /<img src=x>/);
  assert.equal(await page.locator("downhill-lab img").count(), 0);

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["hours,passed\n1,no\n2,no\n3,yes\n4,no\n5,yes\n6,yes\n"], "exam.csv"));
    return transfer;
  });
  await page.locator("#side").dispatchEvent("drop", { dataTransfer });
  await says("summary", /6 rows/);

  await page.getByRole("button", { name: "Paste a table" }).press("Enter");
  await page.getByLabel("Rows from a spreadsheet").fill("t\td\n0\t1\n1\t4\n2\t7\n");
  await says("verdicts", /θ₁ = (3|2.99\d)/);
});
