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

/** Reading `ready` loads a figure, so each has its height before the reader gets to it. */
async function load(lab: DownhillLab): Promise<void> {
  await customElements.whenDefined(lab.localName);
  await lab.ready.catch(() => {}); // the lab shows why
  lab.classList.add("loaded");
  lab.style.minHeight = "";
}

/** A new element has no answers, hints or verdict left over. */
function renewed(lab: DownhillLab): DownhillLab {
  const fresh = lab.cloneNode(true) as DownhillLab;
  fresh.style.minHeight = `${lab.offsetHeight}px`;
  lab.replaceWith(fresh);
  void load(fresh);
  return fresh;
}

/** A run starts when a figure's edge comes into view, and could be over before the reader has scrolled to it. */
function replayInView(lab: DownhillLab, scene: string): void {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ intersectionRatio }) => intersectionRatio >= 0.6)) return;
    observer.disconnect();
    if (lab.classList.contains("loaded")) lab.scene = scene;
  }, { threshold: 0.6 });
  observer.observe(lab);
  for (const type of ["pointerdown", "focusin"]) lab.addEventListener(type, () => observer.disconnect());
}

for (let lab of document.querySelectorAll("downhill-lab")) {
  const [scene, home] = [lab.querySelector("script")?.textContent ?? "{}", lab.parentElement];
  const tools = make("div", "tools", tool("Start again", () => (lab = renewed(lab))), tool("Embed this", () => offerEmbedCode(lab, scene)));
  if (!home?.matches(".exercise")) {
    tools.append(tool("Open in the lab", () => openInLab(lab)));
    replayInView(lab, scene);
  }
  (home?.querySelector("figcaption") ?? home)?.append(tools);
  void load(lab);
}
