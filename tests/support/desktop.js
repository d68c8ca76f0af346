import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { root } from "./browser.js";
import { until } from "./until.js";

export const program = path.join(root, "bin/downhill");

/** Starts a display of its own, with a home folder for the programs that run on it. */
export async function openDisplay(t, width = 1100, height = 760) {
  const folder = mkdtempSync(path.join(tmpdir(), "downhill-"));
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", `${width}x${height}x24`, "-nolisten", "tcp", "-noreset", "-fbdir", folder], { stdio: ["ignore", "pipe", "ignore"] });
  const env = { ...process.env, DISPLAY: `:${String(await once(server.stdout, "data")).trim()}`, XDG_CONFIG_HOME: path.join(folder, "config"), LANG: "C.UTF-8" };
  const children = [server];
  const stop = async (child, signal) => child.kill(signal) && once(child, "exit");
  t.after(async () => {
    for (const child of children) await stop(child);
    rmSync(folder, { recursive: true });
  });
  const xdotool = (...words) => execFileSync("xdotool", words.map(String), { env, encoding: "utf8", stdio: "pipe" }).trim();
  return {
    folder,
    env,
    xdotool,
    /** The screen, as blue, green, red and a spare byte for each pixel. */
    pixels: () => readFileSync(path.join(folder, "Xvfb_screen0")).subarray(-4 * width * height),
    /** Opens the program in the top left corner. */
    async open(...args) {
      const child = spawn(program, args, { env, cwd: folder, stdio: "inherit" });
      children.unshift(child);
      const id = await until(() => xdotool("search", "--all", "--onlyvisible", "--pid", child.pid, "--name", "^Downhill: ."));
      xdotool("windowmove", id, 0, 0, "windowfocus", "--sync", id);
      return {
        id,
        titled: (pattern) => until(() => assert.match(xdotool("getwindowname", id), pattern)),
        stop: (signal) => stop(child, signal),
        /** Holds the program still while input is given, as a slow frame would. */
        inOneFrame(act) {
          child.kill("SIGSTOP");
          act();
          child.kill("SIGCONT");
        },
      };
    },
  };
}
