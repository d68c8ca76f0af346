import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { root } from "./support/browser.js";
import { marksIn } from "./support/colours.js";
import { until } from "./support/until.js";

const program = path.join(root, "bin/downhill");

/** Opens the program in a window on a display of its own. */
async function openWindow(t, ...args) {
  const folder = mkdtempSync(path.join(tmpdir(), "downhill-"));
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1100x760x24", "-nolisten", "tcp", "-noreset", "-fbdir", folder], { stdio: ["ignore", "pipe", "ignore"] });
  const env = { ...process.env, DISPLAY: `:${String(await once(server.stdout, "data")).trim()}` };
  const window = spawn(program, args, { env, stdio: "inherit" });
  t.after(async () => {
    for (const child of [window, server]) if (child.kill()) await once(child, "exit");
    rmSync(folder, { recursive: true });
  });
  const xdotool = (...words) => execFileSync("xdotool", words.map(String), { env, encoding: "utf8", stdio: "pipe" }).trim();
  const id = await until(() => xdotool("search", "--onlyvisible", "--name", "^Downhill: "));
  xdotool("windowmove", id, 0, 0, "windowfocus", id);
  return {
    xdotool,
    titled: (pattern) => until(() => assert.match(xdotool("getwindowname", id), pattern)),
    marks: () => marksIn(readFileSync(path.join(folder, "Xvfb_screen0")).subarray(-4 * 1100 * 760), [2, 1, 0]),
  };
}

test("two clicks in the window find two minima", { skip: process.platform !== "linux" }, async (t) => {
  const { xdotool, titled, marks } = await openWindow(t, "--cost", "(x^2 - 6)^2/30 + y^2/4 + x/10");
  xdotool("mousemove", 440, 270, "click", 1);
  await titled(/minima found: A$/);
  xdotool("mousemove", 750, 350, "click", 1);
  await titled(/minima found: A, B$/);
  await until(() => assert.deepEqual(marks(), ["A", "B"]));

  xdotool("key", "o");
  await titled(/Momentum/);
  xdotool("key", "c");
  await until(() => assert.deepEqual(marks(), []));
});

test("a bad formula is refused before any window opens", () => {
  const { status, stderr } = spawnSync(program, ["--cost", "-x^2 + sine(y)"], { encoding: "utf8" });
  assert.notEqual(status, 0);
  assert.match(stderr, /At character 8: .*Did you mean sin\?/);
});
