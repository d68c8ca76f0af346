import { make } from "./dom";
import { afresh } from "./release";

const url = new URL("./frame.js", import.meta.url);

/** No service worker serves a sandboxed frame. So on Downhill's own site, the page fetches the script for it. */
let source: string | undefined;

async function fetchSource(): Promise<void> {
  if (navigator.serviceWorker.controller?.scriptURL !== url.href.replace(/dist\/frame\.js$/, "offline.js")) return;
  source = await (await fetch(url)).text();
}

try {
  navigator.serviceWorker.addEventListener("controllerchange", () => void fetchSource().catch(() => {}));
  fetchSource().catch(() => {});
} catch {
  // This page can have no service worker.
}

/** The page of a landscape's frame. A content security policy may refuse a script that is inline. */
export function framePage(mayBeInline: boolean): string {
  const script = make("script");
  if (mayBeInline && source) script.text = source;
  else script.src = source ? url.href : afresh(url);
  return `<!doctype html><html lang="en"><meta name="color-scheme" content="light dark"><title>Downhill</title><body>${script.outerHTML}`;
}
