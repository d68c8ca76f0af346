import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../bench.js";
import { jobs } from "../jobs.js";
import { figure } from "../report.js";

export const title = "Each feature through each interface";

export const columns = {
  Feature: (row) => row.name,
  Size: (row) => row.size,
  ...Object.fromEntries(["API", "Page", "Window", "Command line"].map((way) => [way, (row) => figure(row[way])])),
};

async function inApi([method, options]) {
  const downhill = await (await import(`${location.origin}/public/dist/downhill.js`)).load(), began = performance.now();
  await downhill[method](options);
  return performance.now() - began;
}

/** From giving an open lab a scene until the last thing that it asks of its worker. */
async function inPage(scene) {
  let asked = 0;
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (...message) {
    asked = Infinity;
    this.addEventListener("message", () => (asked = performance.now()), { once: true });
    postMessage.apply(this, message);
  };
  await import(`${location.origin}/public/dist/element.js`);
  document.body.innerHTML = `<downhill-lab grow hide="landscape" ${scene.word2vec ? "word2vec" : ""}></downhill-lab>`;
  const lab = document.body.firstChild;
  const rest = async () => {
    await lab.ready;
    while (performance.now() - asked < 500) await new Promise((resolve) => setTimeout(resolve, 50));
  };
  await rest();
  const began = performance.now();
  lab.scene = { ...scene, controls: { hide: ["landscape"] } };
  await rest();
  return asked - began;
}

export async function measure(bench) {
  const folder = mkdtempSync(join(tmpdir(), "downhill-"));
  execFileSync("go", ["build", "-o", folder, "./game/cmd/downhill", "./tests/bench/window"], { cwd: root });
  const inBrowser = (timed, input) => bench.withPage(async (page) => {
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.emulateMedia({ reducedMotion: "reduce" });
    return page.evaluate(timed, input);
  });
  const inWindow = (scene) => {
    writeFileSync(join(folder, "scene.json"), JSON.stringify(scene));
    return Number(execFileSync("./window", ["scene.json", mkdtempSync(join(folder, "work"))], { cwd: folder }));
  };
  const onCommandLine = ([args, input]) => {
    const began = performance.now(), { status, stderr } = spawnSync("./downhill", args, { cwd: folder, input });
    if (status !== 0 && status !== 3) throw new Error(`downhill ${args.join(" ")}: ${stderr}`);
    return performance.now() - began;
  };

  const rows = [];
  for (const { name, unit, usual, at } of bench.chosen(jobs)) {
    for (const size of [usual, 10 * usual]) {
      const { call, scene, command } = at(size);
      rows.push({
        name,
        size: `${size.toLocaleString("en")} ${unit}`,
        API: call && (await inBrowser(inApi, call)),
        Page: await inBrowser(inPage, scene),
        Window: inWindow(scene),
        "Command line": onCommandLine(command),
      });
    }
  }
  rmSync(folder, { recursive: true });
  return rows;
}
