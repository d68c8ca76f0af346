import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { launch, root, serveSite } from "./support/browser.js";
import { marksIn } from "./support/colours.js";
import { openDisplay, program } from "./support/desktop.js";
import { until } from "./support/until.js";

const onLinux = { skip: process.platform !== "linux" };

test("the window takes clicks, typing, the clipboard and files", onLinux, async (t) => {
  const { open, xdotool, pixels, folder, env } = await openDisplay(t);
  const landscape = (screen) => Buffer.concat(Array.from({ length: 500 }, (_, row) => screen.subarray(4 * 1100 * (row + 50)).subarray(0, 4 * 740)));
  const marks = () => marksIn(landscape(pixels()), [2, 1, 0]);
  const xclip = (options, ...args) => execFileSync("xclip", ["-selection", "clipboard", ...args], { env, encoding: "utf8", ...options });
  const copy = (input) => xclip({ input, stdio: ["pipe", "ignore", "ignore"] });
  const window = await open("--cost", "(x^2 - 6)^2/30 + y^2/4 + x/10");

  await t.test("two clicks find two minima", async () => {
    await until(() => {
      const [, green, red] = pixels().subarray(4 * (290 * 1100 + 315));
      assert.ok(green > red + 30, "the land is drawn");
    });
    xdotool("mousemove", 300, 220, "click", 1);
    await window.titled(/minima found: A$/);
    xdotool("mousemove", 530, 290, "click", 1);
    await window.titled(/minima found: A, B$/);
    await until(() => assert.deepEqual(marks(), ["A", "B"]));
    xdotool("key", "o");
    await window.titled(/Momentum/);
    xdotool("key", "c");
    await until(() => assert.deepEqual(marks(), []));
  });

  await t.test("a formula is typed, copied and pasted", async () => {
    xdotool("mousemove", 1015, 181, "click", 1, "key", "ctrl+a", "type", "p^2 + q^4");
    await window.titled(/: p\^2 \+ q\^4;/);
    xdotool("key", "ctrl+a", "ctrl+c");
    await until(() => assert.equal(xclip({ stdio: "pipe" }, "-o"), "p^2 + q^4"));
    copy("θ^2 + φ^2");
    await until(() => assert.equal(xclip({}, "-o"), "θ^2 + φ^2"));
    xdotool("key", "ctrl+v");
    await window.titled(/θ\^2 \+ φ\^2/);
  });

  await t.test("a scene is saved under a typed name", async () => {
    window.inOneFrame(() => xdotool("key", "Escape", "ctrl+s"));
    await window.titled(/Save a file/);
    xdotool("type", "mine.json\r");
    await until(() => assert.equal(JSON.parse(readFileSync(path.join(folder, "mine.json"), "utf8")).cost, "θ^2 + φ^2"));
  });

  await t.test("a table of 1.3 MB is pasted, which X11 sends in parts", async () => {
    copy(`a\tpasted\n${"1.25000\t2.50000\n3\t4\n".repeat(65_000)}`);
    await until(() => assert.match(xclip({ maxBuffer: 1e7 }, "-o"), /^a\tpasted/));
    xdotool("key", "ctrl+v");
    await window.titled(/: pasted;/);
  });

  await t.test("a dropped table survives a crash", async () => {
    const file = path.join(folder, "my homes.csv");
    writeFileSync(file, "size;rent\n1,5;3\n2;4\n4;8\n");
    execFileSync("go", ["run", "./tests/support/drop", window.id, file], { env: { ...process.env, DISPLAY: env.DISPLAY }, cwd: root });
    await window.titled(/: rent;/);
    const kept = path.join(env.XDG_CONFIG_HOME, "downhill/Earlier work");
    await until(() => assert.match(readFileSync(path.join(kept, readdirSync(kept).find((name) => name.endsWith("open.json"))), "utf8"), /rent/));
    await window.stop("SIGKILL");
    await (await open()).titled(/: rent;/);
  });
});

test("a scene saved in the browser gives the same numbers in the window and on the command line", onLinux, async (t) => {
  const [{ open, xdotool, folder }, site, browser] = await Promise.all([openDisplay(t), serveSite(), launch()]);
  t.after(() => Promise.all([browser.close(), site.close()]));
  const table = ["x,y", ...Array.from({ length: 200 }, (_, i) => `${i / 50},${2 * Math.exp(-i / 90) + Math.sin(i * i) / 20}`)].join("\n");
  const scene = { data: { table, model: "a*exp(-b*x)", batchSize: 8, epochs: 20, seed: 3 }, methods: [{ optimizer: "adam", learningRate: 0.02 }], starts: [{ a: 1, b: 1 }] };
  const page = await browser.newPage({ reducedMotion: "reduce" });
  page.setDefaultTimeout(120_000);
  await page.route("**/landscape.wasm", () => {});
  await page.goto(`${site.lab}#scene=${deflateSync(JSON.stringify(scene)).toString("base64url")}`, { waitUntil: "domcontentloaded" });
  await page.locator("#data").waitFor();
  await page.locator("#share .opener").press("Enter");
  const download = async (id) => {
    const [file] = await Promise.all([page.waitForEvent("download"), page.locator(`#${id}:enabled`).press("Enter")]);
    return file.path();
  };
  const inBrowser = readFileSync(await download("export-csv"), "utf8");
  const saved = await download("save-scene");
  const rows = inBrowser.trim().split("\n");
  assert.equal(rows.length, 502);

  const window = await open(saved);
  await window.titled(/: y; Adam/);
  xdotool("key", "ctrl+e");
  await window.titled(/Save a file/);
  xdotool("key", "ctrl+Return"); // as it seems to the window when it comes in the frame in which Ctrl is let go
  await until(() => assert.equal(readFileSync(path.join(folder, "downhill-fit-run.csv"), "utf8"), inBrowser));

  const [run] = JSON.parse(execFileSync(program, ["render", saved, "--json"], { encoding: "utf8" })).runs;
  assert.deepEqual([run.steps, run.params.a, run.params.b], rows.at(-1).split(",").slice(0, 3).map(Number));
});

test("a bad formula is refused before any window opens", () => {
  const { status, stderr } = spawnSync(program, ["--cost", "-x^2 + sine(y)"], { encoding: "utf8" });
  assert.equal(status, 2);
  assert.match(stderr, /At character 8: .*Did you mean sin\?/);
});

test("with no display it says so in one line", onLinux, () => {
  const { status, stderr } = spawnSync(program, ["--surface", "bowl"], { encoding: "utf8", env: { HOME: "/nowhere", DISPLAY: ":65000" } });
  assert.equal(status, 1);
  assert.match(stderr, /^downhill: The window needs a display .*\n$/);
});
