/** The numbers of gesture.Kind. */
export const kinds = { pointerdown: 0, pointermove: 1, pointerup: 2, pointercancel: 3, pointerleave: 3, wheel: 4, key: 5 };

export type Feed = (kind: number, pointer: number, x: number, y: number, amount: number, key: string) => void;

const landscapeKeys = new Set(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "+", "=", "-", "0", "m", " ", "Enter"]);

/**
 * Sends input to the landscape as events. Ebiten's own listeners are kept out: they would trap the
 * page's scrolling and the Tab key, and lose clicks that fall within one slow frame.
 */
export function forwardInput(wheelZooms: () => boolean, feed: Feed, keys = landscapeKeys): void {
  const options = { capture: true, passive: false };
  const ebitens = ["keydown", "keyup", "wheel", "mousedown", "mouseup", "mousemove", "touchstart", "touchmove", "touchend", "contextmenu", "dragover", "drop"];
  for (const type of ebitens) addEventListener(type, (event) => event.stopPropagation(), options);
  const feedAt = (kind: number, pointer: number, event: MouseEvent, amount = 0) =>
    feed(kind, pointer, event.clientX * devicePixelRatio, event.clientY * devicePixelRatio, amount, "");

  const root = document.documentElement;
  root.style.touchAction = "pan-y"; // an upward swipe still scrolls the page
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"] as const) {
    root.addEventListener(type, (event) => {
      if (type === "pointerdown" && event.button !== 0) return;
      if (type === "pointerdown") (event.target as Element).setPointerCapture(event.pointerId);
      feedAt(kinds[type], event.pointerId, event);
    });
  }
  addEventListener("touchmove", (event) => event.touches.length > 1 && event.preventDefault(), options);

  const onWheel = (event: WheelEvent) => {
    if (!event.ctrlKey && !(wheelZooms() && document.hasFocus())) return;
    event.preventDefault();
    const perNotch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3;
    feedAt(kinds.wheel, 0, event, (-event.deltaY / perNotch) * (event.ctrlKey && Math.abs(event.deltaY) < 50 ? 6 : 1));
  };
  addEventListener("wheel", onWheel, options);

  const onKey = (event: KeyboardEvent) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (!keys.has(key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    feed(kinds.key, 0, 0, 0, 0, key);
  };
  addEventListener("keydown", onKey, options);
}
