import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { root } from "./support/browser.js";

const limits = {
  core: [1_600_000, "core.wasm", "worker.js"],
  "core with word2vec": [1_900_000, "vectors.wasm", "worker.js"],
  API: [1_600_000, "api.wasm", "worker.js", "downhill.js"],
  landscape: [4_000_000, "landscape.wasm", "frame.js"],
  game: [4_500_000, "game.wasm", "game.js", "game.css"],
  element: [30_000, "element.js"],
};

for (const [name, [limit, ...files]] of Object.entries(limits)) {
  test(`the ${name} is at most ${limit / 1e6} MB gzipped`, (t) => {
    const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(path.join(root, "public/dist", file)), { level: 9 }).length, 0);
    t.diagnostic(`${size} bytes`);
    assert.ok(size <= limit, `${size} bytes`);
  });
}
