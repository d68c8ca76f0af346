import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

// Isolation gives pages a fine clock, and gives jax-js and TensorFlow.js their threads.
const isolation = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp", "cross-origin-resource-policy": "cross-origin" };

/**
 * Serves a folder to this machine. With `bitsPerSecond`, files are gzipped, and all downloads share
 * one link of that speed. The browser's own throttling would miss a worker's and a frame's.
 */
export async function serve(root, { bitsPerSecond } = {}) {
  const compressed = new Map();
  let linkIsFree = 0;
  const server = createServer(async (request, response) => {
    const path = join(root, normalize(new URL(request.url, "http://localhost").pathname));
    let body = await readFile(path).catch(() => undefined);
    if (!body) return response.writeHead(404).end();
    if (bitsPerSecond) {
      if (!compressed.has(path)) compressed.set(path, gzipSync(body, { level: 9 }));
      body = compressed.get(path);
      response.setHeader("content-encoding", "gzip");
    }
    response.writeHead(200, { ...isolation, "content-type": types[extname(path)] ?? "application/octet-stream" });
    if (!bitsPerSecond) return response.end(body);
    for (const piece = 32_768; body.length > 0; body = body.subarray(piece)) {
      // A timer that fires late does not slow the link.
      linkIsFree = Math.max(linkIsFree, performance.now() - 20) + (8000 * Math.min(piece, body.length)) / bitsPerSecond;
      await sleep(Math.max(linkIsFree - performance.now(), 0));
      response.write(body.subarray(0, piece));
    }
    response.end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
