import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { root } from "./support/browser.js";

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" });

/** Every example of the API's reference, given the inputs that they take for granted. */
const [opening, ...examples] = [...readFileSync(path.join(root, "docs/api.md"), "utf8").matchAll(/```js\n([^`]+)```/g)].map((match) => match[1]);
const exercise = /```json\n([^`]+)```/.exec(readFileSync(path.join(root, "docs/exercises.md"), "utf8"))[1];
const program = `${opening}
const cost = "x^2 + y^2", data = "size,price\\n1,3\\n2,5\\n3,7\\n", csvTextOrBytes = data;
const text = "the cat sat on the mat. ".repeat(20);
const scene = ${exercise}, result = "{}";
${examples.map((example) => `{\n${example}}`).join("\n")}
console.log((await downhill.fit({ data })).params.theta1.toFixed(3));`;

const sources = {
  "npm pack": (folder) => `./${run(folder, "npm", "pack", "--silent", root).trim().split("\n").at(-1)}`,
  "a git URL": () => `git+file://${root}#${run(root, "git", "rev-parse", "HEAD").trim()}`,
};

for (const [name, source] of Object.entries(sources)) {
  test(`installed from ${name}, the package runs the reference's examples`, (t) => {
    const folder = mkdtempSync(path.join(tmpdir(), "downhill-"));
    t.after(() => rmSync(folder, { recursive: true }));
    writeFileSync(path.join(folder, "package.json"), '{ "type": "module" }');
    writeFileSync(path.join(folder, "main.js"), program);
    run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", source(folder));
    assert.equal(run(folder, "node", "main.js"), "2.000\n");
    for (const file of ["downhill.d.ts", "element.d.ts", "element.js", "core.wasm", "vectors.wasm", "landscape.wasm"]) assert.ok(existsSync(path.join(folder, "node_modules/downhill/public/dist", file)), file);
  });
}
