import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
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

async function inApi(calls) {
  const downhill = await (await import(`${location.origin}/public/dist/downhill.js`)).load(), began = performance.now();
  for (const [method, options] of calls) await downhill[method](options);
  return performance.now() - began;
}

/** From giving an open lab a scene until the last thing that it asks of its worker. */
async function inPage({ scene, results }) {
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
  if (results.length > 0) {
    await lab.ready;
    const dataTransfer = new DataTransfer();
    for (const result of results) dataTransfer.items.add(new File([result], "result.json"));
    lab.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }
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
  const inWindow = (scene, results) => {
    writeFileSync(join(folder, "scene.json"), JSON.stringify(scene));
    mkdirSync(join(folder, "results"), { recursive: true });
    const files = results.map((_, i) => join("results", `${i}.json`));
    files.forEach((file, i) => writeFileSync(join(folder, file), results[i]));
    return Number(execFileSync("./window", ["scene.json", mkdtempSync(join(folder, "work")), ...files], { cwd: folder }));
  };
  const onCommandLine = ([args, input]) => {
    const began = performance.now(), { status, stderr } = spawnSync("./downhill", args, { cwd: folder, input });
    if (status !== 0 && status !== 3) throw new Error(`downhill ${args.join(" ")}: ${stderr}`);
    return performance.now() - began;
  };

  const rows = [];
  for (const { name, unit, usual, at } of bench.chosen(jobs)) {
    for (const size of [usual, 10 * usual]) {
      const { call, calls = call && [call], scene, results = [], command } = at(size);
      rows.push({
        name,
        size: `${size.toLocaleString("en")} ${unit}`,
        API: calls && (await inBrowser(inApi, calls)),
        Page: await inBrowser(inPage, { scene, results }),
        Window: inWindow(scene, results),
        "Command line": onCommandLine(command),
      });
    }
  }
  rmSync(folder, { recursive: true });
  return rows;
}
