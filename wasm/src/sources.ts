// Gathers what an element's markup says. Go makes a scene of it: see core/scene/attributes.go.
import { download } from "./download";
import { fromFragment } from "./link";
import type { Opening } from "./session";
import { say, Trouble } from "./words";

/** These choose the problem, so a change to one starts the scene afresh. */
const problem = ["src", "link", "data", "surface", "cost", "example", "target", "features", "model", "word2vec", "text"];
const settings = ["dial", "batch-size", "optimizer", "learning-rate", "momentum", "schedule", "steps", "range", "start", "show", "only", "hide", "lock",
  "dimensions", "window", "negatives", "softmax", "min-count", "subsample", "epochs", "seed", "word", "analogy", "words"];
export const sceneAttributes = [...problem, ...settings];

const valuesOf = (lab: Element, names: string[]) => Object.fromEntries(names.filter((name) => lab.hasAttribute(name)).map((name) => [name, lab.getAttribute(name) ?? ""]));

/** The scene of `src`, `link` or a script of JSON within, and the attributes that change it. */
export async function fromMarkup(lab: Element): Promise<Opening> {
  const { src, link, data, ...attributes } = valuesOf(lab, sceneAttributes);
  const fetched = (url: string) => download(new URL(url, document.baseURI));
  let scene = lab.querySelector('script[type="application/json"]')?.textContent ?? "{}";
  if (src) scene = await (await fetched(src)).text();
  else if (link) scene = (await fromFragment(link.slice(link.indexOf("#") + 1))) ?? refuseLink();
  if (!data) return { scene, attributes };
  return { scene, attributes, table: data.split(/[?#]/)[0]?.split("/").at(-1) || "data", bytes: new Uint8Array(await (await fetched(data)).arrayBuffer()) };
}

function refuseLink(): never {
  throw new Trouble(say("This link holds no scene. Make one with Copy link in the lab."));
}

/** A new value for a setting keeps the rest of the scene, and so the viewer's balls. */
export function afterChanges(lab: Element, changed: string[]): Opening | Promise<Opening> {
  const keep = changed.every((name) => settings.includes(name) && lab.hasAttribute(name));
  return keep ? { keep, attributes: valuesOf(lab, changed) } : fromMarkup(lab);
}

/** A guess, made before the core can say, that never starts a needless download. */
export function surelyShowsLandscape({ scene = "", attributes: { only = "stage", hide = "", word2vec } = {} }: Opening): boolean {
  const named = /landscape|stage/;
  return named.test(only) && !named.test(hide) && !/"(controls|word2vec)"/.test(scene) && word2vec === undefined;
}

/** Likewise. A lab that it misses goes by way of the usual core. */
export const surelyHasVectors = (lab: Element) => lab.hasAttribute("word2vec") || (!lab.hasAttribute("src") && /"word2vec"\s*:/.test(lab.textContent));
