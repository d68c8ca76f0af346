// A frame that one lab gives up is handed to the next, where a browser can move one without reloading it.
// That saves starting Go and ebiten again, and a removed frame keeps its memory until it is collected.

type Mover = Element & { moveBefore?(node: Node, before: Node | null): void };

/** Milliseconds for which a frame waits to be taken. */
const patience = 2000;
const spares = new Map<HTMLIFrameElement, { window: Window | null; timer: number }>();

function discard(frame: HTMLIFrameElement): void {
  spares.delete(frame);
  frame.remove();
}

/** Takes a running frame out of its place. */
export function spare(frame: HTMLIFrameElement): void {
  const box: Mover | null = frame.closest(".box");
  if (!box?.moveBefore || !frame.isConnected) return discard(frame);
  // It keeps its size, and so its images, which the next lab is likely to need too.
  Object.assign(frame, { width: frame.clientWidth, height: frame.clientHeight }).dataset["state"] = "spare";
  box.moveBefore(frame, null);
  spares.set(frame, { window: frame.contentWindow, timer: setTimeout(discard, patience, frame) });
}

/** Moves a running frame into an element, if there is one to spare. */
export function takeSpare(home: Mover): HTMLIFrameElement | undefined {
  for (const [frame, { window, timer }] of spares) {
    if (frame.contentWindow !== window || frame.ownerDocument !== home.ownerDocument) continue; // its lab has been moved or removed
    clearTimeout(timer);
    spares.delete(frame);
    home.moveBefore?.(frame, home.firstChild);
    return frame;
  }
  return undefined;
}
