import type { Send } from "./widget";

const phases = { pointerdown: "press", pointermove: "move", pointerup: "lift", pointerleave: "leave", pointercancel: "leave" } as const;
/** Pixels sideways, after which a touch is not the start of a scroll. */
const dragDistance = 16;

/** Sends what a pointer does on a figure. A touch presses only once it has proved to be a tap or a drag. */
export function followPointer(sheet: HTMLElement, send: Send): void {
  let touch: { x: number; y: number } | undefined;
  for (const [type, phase] of Object.entries(phases)) {
    sheet.addEventListener(type as keyof typeof phases, (event) => {
      if (phase === "press" && event.button !== 0) return;
      if (phase === "press") sheet.setPointerCapture(event.pointerId);
      const box = sheet.getBoundingClientRect();
      const scale = sheet.clientWidth / box.width; // slides are often scaled
      const at = { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
      if (phase === "press" && event.pointerType === "touch") {
        touch = at;
        return;
      }
      if (touch && phase === "move" && Math.abs(at.x - touch.x) < Math.max(dragDistance, Math.abs(at.y - touch.y))) return;
      if (touch && phase !== "leave") send({ phase: "press", ...touch });
      touch = undefined;
      send({ phase, ...at }, phase === "move");
    });
  }
}
