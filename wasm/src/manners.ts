// How a lab gets along with the page around it.

/** Keeps from the page the keys that a control uses. Slides would turn on a space or an arrow otherwise. */
export function keepOwnKeys(root: ShadowRoot): void {
  const keep = (event: Event) => {
    const { key, target, defaultPrevented } = event as KeyboardEvent;
    const uses = (selector: string) => target instanceof Element && target.matches(selector);
    if (key === "Tab" || key === "Escape") return;
    if (defaultPrevented || uses("input, textarea, select") || (uses("button") && [" ", "Enter"].includes(key))) event.stopPropagation();
  };
  for (const type of ["keydown", "keypress"]) root.addEventListener(type, keep);
}

/** Tells where an element is: near the viewport, and in it. */
export function watchPlace(element: Element, tell: (place: { near?: boolean; visible?: boolean }) => void, signal: AbortSignal): void {
  for (const [name, margin] of [["near", "400px"], ["visible", "0px"]] as const) {
    // Where both are known they add up, and only the newer one reaches into scrolling boxes.
    const options = { ["scrollMargin" in IntersectionObserver.prototype ? "scrollMargin" : "rootMargin"]: margin };
    const observer = new IntersectionObserver((entries) => tell({ [name]: entries.at(-1)?.isIntersecting }), options);
    observer.observe(element);
    signal.addEventListener("abort", () => observer.disconnect());
  }
}

/** Figures cannot be laid out again while a page prints, so this notes the sizes from which CSS scales them. */
export function prepareForPrint(root: ShadowRoot): void {
  for (const drawing of root.querySelectorAll<HTMLElement>(".sheet, .landscape")) {
    if (drawing.clientWidth === 0) continue;
    drawing.style.setProperty("--width", `${drawing.clientWidth}px`);
    drawing.style.setProperty("--height", `${drawing.clientHeight}px`);
    drawing.style.setProperty("--shape", String(drawing.clientHeight / drawing.clientWidth));
  }
}
