import type { Send } from "./widget";

const phases = { pointerdown: "press", pointermove: "move", pointerup: "lift", pointerleave: "leave", pointercancel: "leave" } as const;
/** Pixels sideways, after which a touch is not the start of a scroll. */
const dragDistance = 16;
/** How near a finger must come to a grip, in pixels. */
const fingerReach = 22;

interface Point {
  x: number;
  y: number;
}

function gripAt(grips: number[], touch: Point): Point | undefined {
  const points = grips.flatMap((x, i) => (i % 2 === 0 ? [{ x, y: grips[i + 1] ?? 0 }] : []));
  return points.find(({ x, y }) => Math.hypot(x - touch.x, y - touch.y) < fingerReach);
}

/** Sends what a pointer does on a figure. Except on a grip, a touch presses only once it has proved to be a tap or a drag. */
export function followPointer(sheet: HTMLElement, send: Send, grips: () => number[]): void {
  let touch: Point | undefined;
  let grip: Point | undefined;
  // This follows pointerdown, and is the last chance to keep the page from scrolling.
  sheet.addEventListener("touchstart", (event) => grip && event.preventDefault(), { passive: false });
  for (const [type, phase] of Object.entries(phases)) {
    sheet.addEventListener(type as keyof typeof phases, (event) => {
      if (phase === "press" && event.button !== 0) return;
      if (phase === "press") sheet.setPointerCapture(event.pointerId);
      const box = sheet.getBoundingClientRect();
      const scale = sheet.clientWidth / box.width; // slides are often scaled
      const at = { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
      if (phase === "press" && event.pointerType === "touch") {
        grip = gripAt(grips(), at);
        if (grip) send({ phase, ...grip });
        else touch = at;
        return;
      }
      if (touch && phase === "move" && Math.abs(at.x - touch.x) < Math.max(dragDistance, Math.abs(at.y - touch.y))) return;
      if (touch && phase !== "leave") send({ phase: "press", ...touch });
      touch = undefined;
      send({ phase, ...at }, phase === "move");
    });
  }
}
