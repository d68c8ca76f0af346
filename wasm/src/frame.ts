import createGo from "wasm-exec";
import { compile } from "./download";
import { hasWebGL2, hideGamepads } from "./ebiten";
import { acceptFiles } from "./files";
import { type Feed, forwardInput } from "./frame-input";
import type { FromFrame, LandscapeEvent, ToFrame } from "./frame-protocol";
import { Pacer } from "./pacer";

const tell = (message: FromFrame) => parent.postMessage(message, "*");

const pacer = new Pacer();
let hasDrawn = false;
/** What it shows may be another lab's. */
let awaitsPicture = false;
let wheelZooms = false;

const downhillFrame = {
  ready(show: (picture: Uint8Array) => void, feed: Feed, wake: () => void, skipDraft: () => void) {
    pacer.onWake = wake;
    const canvas = document.querySelector("canvas") as HTMLCanvasElement;
    Object.assign(canvas, { tabIndex: 0, role: "application" });
    canvas.style.removeProperty("outline");
    canvas.style.outlineOffset = "-3px";
    forwardInput(() => wheelZooms, (...event) => {
      feed(...event);
      pacer.wake();
    });
    acceptFiles(window, (file) => tell({ kind: "file", file }));
    addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey, altKey }) => {
      if ((ctrlKey || metaKey) && /^[yz]$/i.test(key)) tell({ kind: "shortcut", keys: { key, ctrlKey, metaKey, shiftKey, altKey } });
    }, { capture: true });
    addEventListener("focus", () => tell({ kind: "keyed", on: canvas.matches(":focus-visible") }), { capture: true });
    // The list of keys covers an axis, so it goes at the first of them.
    for (const type of ["blur", "keydown", "pointerdown"]) addEventListener(type, () => tell({ kind: "keyed", on: false }), { capture: true });
    addEventListener("resize", () => pacer.wake());
    addEventListener("message", ({ source, data, ports }: MessageEvent<ToFrame>) => {
      if (source !== parent) return;
      if (data.kind === "begin") [wheelZooms, awaitsPicture] = [data.wheelZooms, true];
      if (data.kind === "picture") {
        show(data.bytes);
        if (awaitsPicture) awaitsPicture = hasDrawn = false;
      }
      if (data.kind === "snapshot") {
        skipDraft();
        pacer.drawNow();
        canvas.toBlob((png) => ports[0]?.postMessage(png));
      }
      if (data.kind === "describe") [canvas.ariaLabel, document.documentElement.lang] = [data.label, data.language];
      pacer.wake(data.kind === "visible" ? data.visible : undefined);
    });
    tell({ kind: "ready" });
  },
  drawn(painted: boolean, idle: boolean) {
    pacer.drawn(idle);
    if (painted && !hasDrawn) requestAnimationFrame(() => tell({ kind: "drawn" }));
    hasDrawn ||= painted;
  },
  report: (event: LandscapeEvent) => tell({ kind: "event", event }),
  fail: (reason: string) => tell({ kind: "fail", reason }),
};

async function start(program: Blob): Promise<void> {
  const compiling = compile(program);
  hideGamepads();
  Object.assign(window, { downhillFrame, requestAnimationFrame: pacer.requestFrame });
  // Ebiten copies a finished image to the canvas, so multisampling and further buffers there would only cost memory and time.
  // A canvas that does not preserve what it shows prints blank.
  const { getContext } = HTMLCanvasElement.prototype;
  Object.assign(HTMLCanvasElement.prototype, {
    getContext(this: HTMLCanvasElement, kind: string, options?: object) {
      return getContext.call(this, kind, { ...options, antialias: false, depth: false, stencil: false, preserveDrawingBuffer: true });
    },
  });
  const go = createGo(window);
  await go.run(await WebAssembly.instantiate(await compiling, go.importObject));
}

addEventListener("message", ({ source, data }: MessageEvent<ToFrame>) => {
  if (source !== parent || data.kind !== "start") return;
  // An emulated screen, as in the developer tools, does not reach a frame in another process.
  if (data.pixelRatio !== devicePixelRatio) Object.assign(window, { devicePixelRatio: data.pixelRatio });
  start(data.program).catch((error: Error) => downhillFrame.fail(error.message));
});

if (hasWebGL2()) tell({ kind: "hello" });
else downhillFrame.fail("There is no WebGL2.");
