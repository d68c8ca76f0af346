import { checkModule, MixedReleases, ofThisRelease } from "./release";
import { Mishap, say } from "./words";

/** Fetches and compiles a module, whatever type the server gives it. */
export async function compileFrom(url: string, onProgress: (bytes: number) => void): Promise<WebAssembly.Module> {
  if (url.startsWith("file:") && typeof location === "undefined") {
    const nodeOnly = "node:fs/promises";
    const files = (await import(/* @vite-ignore */ nodeOnly)) as { readFile(url: URL): Promise<BufferSource> };
    return WebAssembly.compile(await files.readFile(new URL(url)));
  }
  return ofThisRelease(url, (address) => fetchModule(address, onProgress));
}

async function fetchModule(url: string, onProgress: (bytes: number) => void): Promise<WebAssembly.Module> {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, stream) {
      onProgress((bytes += piece.length));
      stream.enqueue(piece);
    },
  });
  return compile((await download(url)).body?.pipeThrough(counter) ?? null).catch((error: Error) => {
    throw error instanceof MixedReleases ? error : new Mishap(say("%v could not be started. Check that all of it is there, and that the page's content security policy allows it. The browser says: %v", url, error.message));
  });
}

export const compile = (program: BodyInit | null) => WebAssembly.compileStreaming(new Response(program, { headers: { "content-type": "application/wasm" } })).then(checkModule);

/** Fetches, and says what to do if that fails. */
export async function download(url: string | URL, options: RequestInit = {}): Promise<Response> {
  const response = await fetch(url, options).catch(() => {
    throw new Mishap(String(url).startsWith("file:")
      ? say("%v could not be loaded, because browsers do not let a page read files. Put the page on a web server.", String(url))
      : say("%v could not be loaded. Check the connection. If it is on another site, that must send Access-Control-Allow-Origin.", String(url)));
  });
  if (!response.ok) throw new Mishap(say("%v could not be loaded: the server answered %v.", String(url), String(response.status)));
  return response;
}
