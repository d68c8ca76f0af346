import { saveFigure, saveLandscape } from "./pictures";
import { copyScene, copyText, type Packing, playLevel, saveFile, tell } from "./sharing";
import type { Effect } from "./view";

type Performer = (effect: Effect, bytes: Uint8Array<ArrayBuffer> | undefined, lab: HTMLElement) => void;

const performers: Record<string, Performer> = {
  copy: ({ text = "" }, _, lab) => void copyText(lab, text),
  "copy-scene": ({ text = "", detail }, _, lab) => void copyScene(lab, text, detail as Packing),
  "play-level": ({ text = "" }, _, lab) => void playLevel(lab, text),
  reveal: ({ text = "" }, _, lab) => lab.shadowRoot?.getElementById(text)?.scrollIntoView({ block: "nearest" }),
  "save-file": ({ text = "" }, bytes) => saveFile(text, bytes ?? ""),
  "save-figure": ({ text = "", detail }, bytes, lab) => void saveFigure(text, bytes, detail as { name: string; columns: number }).catch(() => tell(lab, "page:not-exported")),
  "save-landscape": ({ detail }, _, lab) => void saveLandscape(lab, (detail as { name: string }).name).catch(() => tell(lab, "page:not-exported")),
  keep: ({ text, detail }, table, lab) => void lab.dispatchEvent(new CustomEvent("downhill-keep", { detail: { ...(detail as object), scene: text, table } })),
};

/** Does what the lab asks. An effect that asks for nothing is news, and becomes an event of its name. */
export function perform(lab: HTMLElement, effect: Effect, bytes: Uint8Array<ArrayBuffer> | undefined): void {
  const performer = performers[effect.kind];
  if (performer) performer(effect, bytes, lab);
  else lab.dispatchEvent(new CustomEvent(effect.kind, { detail: effect.detail, bubbles: true }));
}
