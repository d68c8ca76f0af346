// The built program, beside the page and the JavaScript API. game/cli has the commands' own tests.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { load } from "../public/dist/downhill.js";
import { launch, openLab, pixelsOf, root, serveSite } from "./support/browser.js";
import { until } from "./support/until.js";

const program = path.join(root, "bin/downhill");
const place = { cwd: mkdtempSync(path.join(tmpdir(), "downhill-")), env: { PATH: process.env.PATH } };
after(() => rmSync(place.cwd, { recursive: true }));
const run = (line, input) => spawnSync(program, line.split(" "), { ...place, input, maxBuffer: 1 << 26 });

test("with no display, --json gives the JavaScript API's result to the last bit", async () => {
  const downhill = await load();
  const { data } = await downhill.generate({ shape: "wave", rows: 60, noise: 0.2, seed: 1 });
  const cost = "sin(3x)*cos(y)+exp(x/4)+y^2/9", text = "Up the hill and down the dale. ".repeat(20);
  for (const [line, input, expected] of [
    ["minimize --start y=1,x=2 --optimizer adam --beta1 0.8", cost, downhill.minimize({ cost, start: { y: 1, x: 2 }, optimizer: "adam", beta1: 0.8 })],
    ["fit --model network --batch-size 8 --epochs 20 --validation 0.2 --curves", data, downhill.fit({ data, model: "network", batchSize: 8, epochs: 20, validation: 0.2, curves: true })],
    ["word2vec --epochs 3 --neighbours hill", text, downhill.word2vec({ text, epochs: 3, neighbours: ["hill"] })],
  ]) {
    const plain = JSON.stringify(await expected, (_, value) => (ArrayBuffer.isView(value) ? [...value] : value));
    assert.deepEqual(JSON.parse(run(`${line} --json`, input).stdout), JSON.parse(plain));
  }
});

test("on a terminal it shows progress, and Ctrl-C leaves the old file", { skip: process.platform !== "linux" }, async (t) => {
  writeFileSync(path.join(place.cwd, "old.txt"), "old");
  const terminal = spawn("script", ["-qec", `exec ${program} word2vec --epochs 1000 --dimensions 200 -o old.txt`, "/dev/null"], place);
  t.after(() => terminal.kill());
  let shown = "";
  terminal.stdout.on("data", (text) => (shown += text));
  await until(() => assert.match(shown, /\rTraining +\[[# ]+\] +\d+%/));
  terminal.stdin.write("\x03");
  assert.equal((await once(terminal, "close"))[0], 130);
  assert.match(shown, /\r +\rdownhill: Interrupted/);
  assert.deepEqual(readdirSync(place.cwd), ["old.txt"]);
  assert.equal(readFileSync(path.join(place.cwd, "old.txt"), "utf8"), "old");
});

test("render paints the landscape that the page shows", async (t) => {
  const [site, browser] = await Promise.all([serveSite(), launch()]);
  t.after(() => browser.close().then(site.close));
  const scene = { surface: "himmelblau", starts: [{ x: 0, y: 0 }, { x: 1, y: -4 }], show: { basins: true }, camera: { yaw: 30, pitch: 40, zoom: 1 }, controls: { only: ["landscape"] } };
  const link = `${site.url}dist/embed.html#scene=${deflateSync(JSON.stringify(scene)).toString("base64url")}`;
  const { page, landscape } = await openLab(browser, link, { viewport: { width: 600, height: 450 }, reducedMotion: "reduce" });
  const [width, height, margin] = [560, 400, 12];
  await landscape.evaluate((frame, size) => Object.assign(frame.style, { position: "fixed", left: 0, top: 0, ...size }), { width: `${width}px`, height: `${height}px` });
  const png = run(`render ${link} --bare --scale 1 --size ${width + 2 * margin}x${height + 2 * margin} --format png -o -`).stdout;
  const painted = await page.evaluate(async ([base64, ...box]) => {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]), ...box);
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return new Uint8Array(context.getImageData(0, 0, image.width, image.height).data.buffer).toBase64();
  }, [png.toString("base64"), margin, margin, width, height]).then((text) => Buffer.from(text, "base64"));

  await until(async () => {
    const shown = await pixelsOf(landscape);
    assert.equal(shown.length, painted.length);
    // The lettering is in another typeface.
    const unlike = shown.filter((channel, i) => Math.abs(channel - painted[i]) > 6).length / shown.length;
    assert.ok(unlike < 0.012, `${unlike} of the channels differ`);
  });
});
