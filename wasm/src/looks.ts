import { make } from "./dom";

const still = matchMedia("(prefers-reduced-motion: reduce)");
const variables = ["paper", "ink", "muted", "grid", "accent"];
const known = new Map<string, number[]>([["rgba(0, 0, 0, 0)", [0, 0, 0, 0]]]);

/** Red, green, blue and alpha of a colour in any of CSS's notations. */
function channels(colour: string): number[] {
  const plain = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(colour);
  if (plain) return [...plain.slice(1).map(Number), 255];
  if (!known.has(colour)) {
    const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    known.set(colour, [...context.getImageData(0, 0, 1, 1).data]);
  }
  return known.get(colour) ?? [];
}

/**
 * Follows the page's colours. Unseen probes take them by inheritance, and a transition on each
 * tells of a change, however the page has made it.
 */
export class Looks {
  readonly probes = ["inherit", ...variables.map((name) => `var(--downhill-${name}, transparent)`)].map((colour) => {
    const probe = make("i", "probe");
    probe.style.color = colour;
    return probe;
  });
  #now: object | undefined;
  readonly #lab: HTMLElement;
  readonly #box: HTMLElement;
  readonly #changed: () => void;

  constructor(lab: HTMLElement, box: HTMLElement, changed: () => void) {
    [this.#lab, this.#box, this.#changed] = [lab, box, changed];
  }

  /** See looks in wasm/session. Reading them forces a layout, so that waits until they are needed. */
  get now(): object {
    if (!this.#now) this.read();
    return this.#now ?? {};
  }

  watch(signal: AbortSignal): void {
    const read = () => this.read();
    const sizes = new ResizeObserver(read);
    sizes.observe(this.#lab);
    signal.addEventListener("abort", () => sizes.disconnect());
    still.addEventListener("change", read, { signal });
    for (const probe of this.probes) probe.addEventListener("transitionend", read, { signal });
  }

  read(): void {
    const [[red = 0, green = 0, blue = 0] = [], ...colours] = this.probes.map((probe) => channels(getComputedStyle(probe).color || "transparent"));
    const pageTheme = 0.3 * red + 0.6 * green + 0.1 * blue > 145 ? "dark" : "light"; // light text means a dark page
    const theme = this.#lab.getAttribute("theme")?.replace(/^auto$/, "") || pageTheme;
    const zoom = Math.round(Math.min(Math.max(this.#lab.clientWidth / 1920, 1), 2) * 10) / 10;
    const now = { theme, colours, zoom, still: still.matches };
    if (JSON.stringify(now) === JSON.stringify(this.#now)) return;
    this.#now = now;
    this.#box.dataset["theme"] = theme;
    this.#box.style.setProperty("--zoom", String(zoom));
    this.#changed();
  }
}
