/** Fetches and compiles a module, whatever type the server gives it. */
export async function compileFrom(url: string): Promise<WebAssembly.Module> {
  if (url.startsWith("file:") && typeof location === "undefined") {
    const nodeOnly = "node:fs/promises";
    const files = (await import(/* @vite-ignore */ nodeOnly)) as { readFile(url: URL): Promise<BufferSource> };
    return WebAssembly.compile(await files.readFile(new URL(url)));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded: the server answered ${response.status}.`);
  return WebAssembly.compileStreaming(new Response(response.body, { headers: { "content-type": "application/wasm" } }));
}
