// Puts a few tools under each figure of a lesson. The figures themselves need none of this.
import { make } from "../dom";
import type { DownhillLab } from "../element-api";
import { toFragment } from "../link";
import { offerEmbedCode } from "./embedding";

function tool(label: string, act: () => unknown): HTMLElement {
  const button = Object.assign(make("button", "", label), { type: "button" });
  button.addEventListener("click", act);
  return button;
}

async function openInLab(lab: DownhillLab): Promise<void> {
  await lab.ready;
  const { controls: _, ...scene } = lab.scene ?? {};
  location.href = `../lab/${location.search}#${await toFragment(JSON.stringify(scene))}`;
}

for (const lab of document.querySelectorAll("downhill-lab")) {
  const scene = lab.querySelector("script")?.textContent ?? "{}";
  // Reading `ready` loads a figure, so each has its height before the reader gets to it.
  void customElements.whenDefined(lab.localName).then(() => lab.ready).catch(() => {}).then(() => lab.classList.add("loaded"));
  const isExercise = lab.parentElement?.matches(".exercise");
  const tools = make("div", "tools", tool("Start again", () => (lab.scene = scene)), tool("Embed this", () => offerEmbedCode(lab, scene)));
  if (!isExercise) tools.append(tool("Open in the lab", () => openInLab(lab)));
  (lab.parentElement?.querySelector("figcaption") ?? lab.parentElement)?.append(tools);
}
