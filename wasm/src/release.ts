// Scripts and programs are fetched at different times, through different caches. Each carries the stamp
// of its release, so that those of two never run together. See tools/site/stamp.go.
import { say, Trouble } from "./words";

declare const RELEASE: string;
export const release = RELEASE;

export class MixedReleases extends Trouble {
  constructor() {
    super(say("Downhill has been updated, and some of its files here are of another release. Reload the page."));
  }
}

/** An address that no cache holds for another release, and that the service worker leaves to the host. */
export function afresh(url: string | URL): string {
  return Object.assign(new URL(url), { search: `release=${release}` }).href;
}

export function checkModule(module: WebAssembly.Module): WebAssembly.Module {
  if (new TextDecoder().decode(WebAssembly.Module.customSections(module, "release")[0]) !== release) throw new MixedReleases();
  return module;
}

/** The stamp ends the file. */
export async function checkFile(program: Blob): Promise<Blob> {
  if ((await program.slice(-release.length).text()) !== release) throw new MixedReleases();
  return program;
}

/** Tries once more if what came is of another release, since a cache may have kept it. */
export function ofThisRelease<Program>(url: string | URL, get: (url: string) => Promise<Program>): Promise<Program> {
  return get(String(url)).catch((error: Error) => (error instanceof MixedReleases ? get(afresh(url)) : Promise.reject(error)));
}
