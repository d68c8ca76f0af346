import { make } from "./dom";
import { download } from "./download";
import type { FromFrame, LandscapeEvent, ToFrame } from "./frame-protocol";
import type { Widget } from "./widget";

export interface LandscapeListener {
  /** It has become ready, and has no picture yet, or `isFlat` has changed. */
  changed(): void;
  event(event: LandscapeEvent): void;
  file(file: File): void;
  wheelZooms(): boolean;
}

/** Each has a WebGL context and a Go heap. Browsers take away the oldest context when there are too many. */
const mostLive = 3;
const helloWait = 1500; // milliseconds after a frame has loaded
const landscapes = new Set<Landscape>();

let program: Promise<Blob> | undefined;

/** Starts the one download that all frames share. A sandboxed frame could not fetch it from a plain host. */
export function fetchLandscape(): Promise<Blob> {
  if (!program) {
    program = download(new URL("./landscape.wasm", import.meta.url)).then((response) => response.blob());
    program.catch(() => (program = undefined));
  }
  return program;
}

export const mayHaveWebGL2 = () => typeof WebGL2RenderingContext !== "undefined";

/** The page's side of the iframe in which ebiten draws. Its `data-state` is loading or drawn. */
export class Landscape implements Widget {
  readonly element = make("div");
  isReady = false;
  readonly #listener: LandscapeListener;
  readonly #closing = new AbortController();
  readonly #observer = new IntersectionObserver((entries) => this.#tell({ kind: "visible", visible: entries.at(-1)?.isIntersecting ?? true }));
  #frame: HTMLIFrameElement | undefined;
  #words = { label: "", text: "" };
  #need = { shown: false, near: false, visible: false };
  #hasFailed = !mayHaveWebGL2();
  #isCrowdedOut = false;
  #hasSpoken = false;

  constructor(listener: LandscapeListener) {
    this.#listener = listener;
    landscapes.add(this);
    addEventListener("message", ({ source, data }: MessageEvent<FromFrame>) => source && source === this.#frame?.contentWindow && this.#receive(data), { signal: this.#closing.signal });
  }

  /** The lab must carry on in 2D. */
  get isFlat(): boolean {
    return this.#hasFailed || this.#isCrowdedOut;
  }

  /** Says whether the scene shows a landscape, and where the lab is. */
  need(need: { shown?: boolean; near?: boolean; visible?: boolean }): void {
    this.#need = { ...this.#need, ...need };
    Landscape.#shareFrames();
  }

  /** Those in sight come first, and then those that have a frame already. */
  static #shareFrames(): void {
    const claim = (l: Landscape) => (l.#need.shown && !l.#hasFailed ? 4 * Number(l.#need.visible) + 2 * Number(l.#need.near) + Number(!!l.#frame) : 0);
    [...landscapes].toSorted((a, b) => claim(b) - claim(a)).forEach((landscape, rank) => landscape.#grant(claim(landscape) > 0 && rank < mostLive));
  }

  #grant(granted: boolean): void {
    if (!granted) this.#removeFrame();
    else if (!this.#frame) this.#addFrame();
    const isCrowdedOut = !granted && this.#need.shown && this.#need.visible;
    if (isCrowdedOut === this.#isCrowdedOut) return;
    this.#isCrowdedOut = isCrowdedOut;
    this.#listener.changed();
  }

  #addFrame(): void {
    const frame = (this.#frame = make("iframe"));
    // Chromium gives a sandboxed frame a process of its own, so starting Go and ebiten does not block the page.
    frame.sandbox.add("allow-scripts");
    const script = make("script");
    script.src = new URL("./frame.js", import.meta.url).href;
    frame.srcdoc = `<!doctype html><html lang="en"><meta name="color-scheme" content="light dark"><title>Downhill</title><body>${script.outerHTML}`;
    frame.dataset["state"] = "loading";
    frame.title = this.#words.label;
    frame.addEventListener("load", () => setTimeout(() => this.#unbox(frame), helloWait), { once: true });
    this.#hasSpoken = false;
    this.element.append(frame);
    void fetchLandscape();
  }

  /** A host that isolates its pages, or asks for a login cookie, refuses its script to a sandboxed frame. */
  #unbox(frame: HTMLIFrameElement): void {
    if (this.#hasSpoken || frame !== this.#frame) return;
    frame.removeAttribute("sandbox");
    this.element.replaceChildren(frame);
  }

  #removeFrame(): void {
    this.#frame?.remove();
    this.#observer.disconnect();
    [this.#frame, this.isReady] = [undefined, false];
  }

  #receive(message: FromFrame): void {
    this.#hasSpoken = true;
    if (message.kind === "event") this.#listener.event(message.event);
    else if (message.kind === "file") this.#listener.file(message.file);
    else if (message.kind === "shortcut") this.element.dispatchEvent(new KeyboardEvent("keydown", { ...message.keys, bubbles: true, composed: true, cancelable: true }));
    else if (message.kind === "hello") void this.#start();
    else if (message.kind === "ready") this.#begin();
    else if (message.kind === "drawn") this.#frame?.setAttribute("data-state", "drawn");
    else this.#fail();
  }

  /** A frame also starts again when it has been moved, or has lost its WebGL context. */
  async #start(): Promise<void> {
    const frame = this.#frame;
    this.isReady = false;
    frame?.setAttribute("data-state", "loading");
    try {
      const message: ToFrame = { kind: "start", program: await fetchLandscape(), wheelZooms: this.#listener.wheelZooms(), pixelRatio: devicePixelRatio };
      frame?.contentWindow?.postMessage(message, "*");
    } catch {
      this.#fail();
    }
  }

  #begin(): void {
    this.isReady = true;
    this.#observer.disconnect();
    this.#observer.observe(this.element);
    this.#tell({ kind: "describe", label: this.#words.text });
    this.#listener.changed();
  }

  #fail(): void {
    this.#hasFailed = true;
    Landscape.#shareFrames();
    this.#listener.changed();
  }

  update({ label = "", text = "" }): void {
    this.#frame?.setAttribute("title", label);
    if (text !== this.#words.text) this.#tell({ kind: "describe", label: text });
    this.#words = { label, text };
  }

  show(bytes: Uint8Array): void {
    this.#tell({ kind: "picture", bytes }, [bytes.buffer]);
  }

  end(): void {
    this.#closing.abort();
    this.#removeFrame();
    landscapes.delete(this);
    Landscape.#shareFrames();
  }

  #tell(message: ToFrame, transfer: Transferable[] = []): void {
    if (this.isReady) this.#frame?.contentWindow?.postMessage(message, "*", transfer);
  }
}
