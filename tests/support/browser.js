import { createServer } from "node:http";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { chromium } from "playwright-core";

export const root = path.resolve(import.meta.dirname, "../..");

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * Serves public/ as a plain static host would, which knows no type for wasm. `extra` holds more files by path, or null for those to lack.
 * Keeping the whole site would slow every test, so the service worker is empty unless `extra` names it.
 */
export async function serveSite(extra = {}, folder = "/") {
  const server = createServer(async (request, response) => {
    const file = path.posix.relative(folder, new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html"));
    const given = file in extra ? extra[file] : file === "offline.js" ? "\n" : file.startsWith("../") ? null : undefined;
    const content = given === undefined ? await readFile(path.join(root, "public", file)).catch(() => null) : given;
    response.writeHead(content ? 200 : 404, { "content-type": types[path.extname(file)] ?? "application/octet-stream" }).end(content);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}${folder}`;
  return { url, lab: `${url}lab/`, close: () => server.close().closeAllConnections() };
}

export const onPath = (...names) => process.env.PATH.split(path.delimiter).flatMap((folder) => names.map((name) => path.join(folder, name))).find((file) => existsSync(file));

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome"), args: ["--enable-unsafe-swiftshader"] });
}

/** Opens the lab, and waits for its landscape. `errors` collects whatever the page complains of. */
export async function openLab(browser, url, { initScript = "", ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const errors = [];
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.addInitScript(initScript);
  await page.goto(url);
  const landscape = page.locator('iframe[data-state="drawn"]');
  await landscape.waitFor();
  return {
    page,
    errors,
    landscape,
    scene: () => page.locator("downhill-lab").evaluate((lab) => lab.scene),
    /** The page's coordinates of a point that is given in shares of the landscape's size. */
    async at(x, y) {
      const box = await landscape.boundingBox();
      return [box.x + x * box.width, box.y + y * box.height];
    },
  };
}

/** Takes a screenshot of an element, and returns its RGBA pixels. */
export async function pixelsOf(locator) {
  const png = await locator.screenshot();
  const encoded = await locator.page().evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    return new Uint8Array(context.getImageData(0, 0, image.width, image.height).data.buffer).toBase64();
  }, png.toString("base64"));
  return Buffer.from(encoded, "base64");
}
