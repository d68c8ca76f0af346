import type { Effect } from "./view";

type Performer = (effect: Effect, bytes: Uint8Array<ArrayBuffer> | undefined, lab: HTMLElement) => void;

const performers: Record<string, Performer> = {};

/** Does what the lab asks. An effect that asks for nothing is news, and becomes an event of its name. */
export function perform(lab: HTMLElement, effect: Effect, bytes: Uint8Array<ArrayBuffer> | undefined): void {
  const performer = performers[effect.kind];
  if (performer) performer(effect, bytes, lab);
  else lab.dispatchEvent(new CustomEvent(effect.kind, { detail: effect.detail, bubbles: true }));
}
