import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";
import { gzipSync } from "node:zlib";

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

// Isolation gives pages a fine clock, and gives jax-js and TensorFlow.js their threads.
const isolation = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };

/** Serves a folder to this machine. With gzip, a file is compressed once, when first asked for. */
export async function serve(root, { gzip = false } = {}) {
  const compressed = new Map();
  const server = createServer(async (request, response) => {
    const path = join(root, normalize(new URL(request.url, "http://localhost").pathname));
    let body = await readFile(path).catch(() => undefined);
    if (!body) return response.writeHead(404).end();
    if (gzip) {
      if (!compressed.has(path)) compressed.set(path, gzipSync(body, { level: 9 }));
      body = compressed.get(path);
      response.setHeader("content-encoding", "gzip");
    }
    response.writeHead(200, { ...isolation, "content-type": types[extname(path)] ?? "application/octet-stream" }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
