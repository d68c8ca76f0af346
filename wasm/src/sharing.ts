// The browser's half of sharing and export. The other is core/lab's obey and its effects.
import { make } from "./dom";
import { asFrame, asLink, asTag, beside, type Layout } from "./embed-code";
import { mostLinkBytes, toFragment } from "./link";
import type { Input } from "./view";

/** Mail and chat programs cut longer ones. */
const mostLinkLength = 16_000;

/** Gives the lab input that comes from no control. It is an event, so that any script on the page can. */
export function tell(lab: Element, id: string, value = ""): void {
  lab.dispatchEvent(new CustomEvent<Input>("downhill-input", { detail: { id, value } }));
}

/** Undoes or redoes, if those keys were pressed outside a text field. */
export function onUndoKeys(lab: Element, event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const isTyping = (event.composedPath()[0] as Element).matches?.("textarea, input:not([type=range], [type=file])");
  if (!(event.ctrlKey || event.metaKey) || event.altKey || isTyping || event.defaultPrevented || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  tell(lab, key === "y" || event.shiftKey ? "redo" : "undo");
}

export function listenForSharing(lab: HTMLElement, send: (input: Input) => void, signal: AbortSignal): void {
  lab.addEventListener("downhill-input", (event) => send((event as CustomEvent<Input>).detail), { signal });
  lab.addEventListener("keydown", (event) => onUndoKeys(lab, event), { signal });
  // A slider has been let go, or a field left.
  lab.shadowRoot?.addEventListener("change", () => send({ id: "page:end-gesture" }), { signal });
}

/** What a scene is to be copied as. See copyButton in core/lab. */
export interface Packing {
  form: string;
  title: string;
  layout: Layout;
}

/** Gives undefined if the scene is too large for that form. */
async function packed(lab: HTMLElement, scene: string, { form, title, layout }: Packing): Promise<string | undefined> {
  if (new Blob([scene]).size > mostLinkBytes) return undefined;
  if (form === "tag") return asTag(scene, layout);
  const link = form === "link" && lab.hasAttribute("data-home") ? `${location.href.replace(/#.*/, "")}#${await toFragment(scene)}` : await asLink(scene, layout);
  if (link.length > mostLinkLength) return undefined;
  return form === "link" ? link : asFrame(link, layout, title);
}

export async function copyScene(lab: HTMLElement, scene: string, packing: Packing): Promise<void> {
  const text = await packed(lab, scene, packing);
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(new URL(import.meta.url).hostname);
  return text === undefined ? tell(lab, "page:too-long") : copyText(lab, text, isLocal ? "page:copied-local" : undefined);
}

/** The lab's own page keeps its work, so it may be left. Someone else's page may not. */
export async function playLevel(lab: HTMLElement, scene: string): Promise<void> {
  if (new Blob([scene]).size > mostLinkBytes) return tell(lab, "page:too-long");
  const fragment = await toFragment(scene);
  if (lab.hasAttribute("data-home")) location.assign(`${beside("../game/")}${location.search}#${fragment}`);
  else open(`${beside("game.html")}#${fragment}`, "_blank", "noopener");
}

export async function copyText(lab: HTMLElement, text: string, outcome = "page:copied"): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    tell(lab, outcome);
  } catch {
    tell(lab, "page:not-copied", text);
  }
}

export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(make("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
