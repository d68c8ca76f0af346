// A frame that one lab gives up is handed to the next, where a browser can move one without reloading it.
// That saves starting Go and ebiten again, and a removed frame keeps its memory until it is collected.

type Mover = Element & { moveBefore?(node: Node, before: Node | null): void };

/** Milliseconds for which a frame waits to be taken. */
const patience = 2000;
const spares = new Map<HTMLIFrameElement, { window: Window | null; waiting: AbortController }>();

function release(frame: HTMLIFrameElement): HTMLIFrameElement {
  spares.get(frame)?.waiting.abort();
  spares.delete(frame);
  return frame;
}

/** Takes a running frame out of its place. */
export function spare(frame: HTMLIFrameElement): void {
  const box: Mover | null = frame.closest(".box");
  if (!box?.moveBefore || !frame.isConnected) return frame.remove();
  // It keeps its size, and so its images, which the next lab is likely to need too.
  Object.assign(frame, { width: frame.clientWidth, height: frame.clientHeight }).dataset["state"] = "spare";
  box.moveBefore(frame, null);
  const waiting = new AbortController();
  const discard = () => waiting.signal.aborted || release(frame).remove();
  spares.set(frame, { window: frame.contentWindow, waiting });
  setTimeout(discard, patience);
  frame.addEventListener("load", discard, { signal: waiting.signal }); // as after a lost WebGL context
}

/** Moves a running frame into an element, if there is one to spare. */
export function takeSpare(home: Mover): HTMLIFrameElement | undefined {
  for (const [frame, { window }] of spares) {
    if (frame.contentWindow !== window || frame.ownerDocument !== home.ownerDocument) continue; // its lab has been moved or removed
    home.moveBefore?.(release(frame), home.firstChild);
    return frame;
  }
  return undefined;
}
