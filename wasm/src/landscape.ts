import { make } from "./dom";
import { download } from "./download";
import { framePage } from "./frame-page";
import type { FromFrame, LandscapeEvent, ToFrame } from "./frame-protocol";
import { spare, takeSpare } from "./spare-frames";
import { checkFile, ofThisRelease } from "./release";
import type { Widget } from "./widget";

export interface LandscapeListener {
  /** It has become ready, and has no picture yet, or `isFlat` has changed. */
  changed(): void;
  event(event: LandscapeEvent): void;
  file(file: File): void;
  wheelZooms(): boolean;
  language(): string;
}

/** Whether the scene shows a landscape, whether that is its only drawing, and where the lab is. */
type Need = Record<"shown" | "alone" | "near" | "visible", boolean>;

/** Each has a WebGL context and a Go heap. Browsers take away the oldest context when there are too many. */
const mostLive = 3;
/** Those out of sight get or keep a frame only up to this count. */
const mostAtHand = 2;
const helloWait = 1500; // milliseconds after a frame has loaded
const landscapes = new Set<Landscape>();

let program: Promise<Blob> | undefined;

/** Starts the one download that all frames share. A sandboxed frame could not fetch it from a plain host. */
export function fetchLandscape(): Promise<Blob> {
  if (!program) {
    program = ofThisRelease(new URL("./landscape.wasm", import.meta.url), async (url) => checkFile(await (await download(url)).blob()));
    program.catch(() => (program = undefined));
  }
  return program;
}

export const mayHaveWebGL2 = () => typeof WebGL2RenderingContext !== "undefined";

/** The page's side of the iframe in which ebiten draws. Its `data-state` is loading or drawn. */
export class Landscape implements Widget {
  readonly #keys = Object.assign(make("p", "keys"), { hidden: true, ariaHidden: "true" });
  readonly element = make("div", "", this.#keys);
  isReady = false;
  readonly #listener: LandscapeListener;
  readonly #closing = new AbortController();
  readonly #observer = new IntersectionObserver((entries) => this.#tell({ kind: "visible", visible: entries.at(-1)?.isIntersecting ?? true }));
  #frame: HTMLIFrameElement | undefined;
  #words = { label: "", text: "" };
  #need: Need = { shown: false, alone: false, near: false, visible: false };
  #lacksProgram = false;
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

  need(need: Partial<Need>): void {
    if (need.visible) this.tryAgain();
    this.#need = { ...this.#need, ...need };
    Landscape.#shareFrames();
  }

  /** Has another go at a download that failed. */
  tryAgain(): void {
    if (!this.#lacksProgram) return;
    this.#lacksProgram = this.#hasFailed = false;
    this.#listener.changed();
  }

  /** Those in sight come first, then those that are near, and then those that have a frame already. */
  get #claim(): number {
    const { shown, alone, near, visible } = this.#need;
    // A frame out of sight is never drawn, and would leave nothing to print.
    if (!shown || this.#hasFailed || (alone && !visible && this.#frame?.dataset["state"] !== "drawn")) return 0;
    return 4 * Number(visible) + 2 * Number(near) + Number(!!this.#frame);
  }

  static #shareFrames(): void {
    const ranked = [...landscapes].toSorted((a, b) => b.#claim - a.#claim);
    // The last come first, since the others may take their frames.
    for (const [rank, l] of [...ranked.entries()].toReversed()) l.#grant(l.#claim > 0 && rank < (l.#need.visible ? mostLive : mostAtHand));
  }

  #grant(granted: boolean): void {
    if (!granted) this.#removeFrame();
    else if (!this.#frame && this.element.isConnected) this.#takeFrame();
    const isCrowdedOut = !granted && this.#need.shown && (this.#need.visible || this.#need.alone);
    if (isCrowdedOut === this.#isCrowdedOut) return;
    this.#isCrowdedOut = isCrowdedOut;
    this.#listener.changed();
  }

  #takeFrame(): void {
    this.#frame = takeSpare(this.element);
    if (!this.#frame) return this.#addFrame();
    this.#frame.dataset["state"] = "loading";
    this.#frame.title = this.#words.label;
    this.#hasSpoken = true;
    this.#begin();
  }

  #addFrame(): void {
    const frame = (this.#frame = make("iframe"));
    // Chromium gives a sandboxed frame a process of its own, so starting Go and ebiten does not block the page.
    frame.sandbox.add("allow-scripts");
    frame.srcdoc = framePage(true);
    frame.dataset["state"] = "loading";
    frame.title = this.#words.label;
    frame.addEventListener("load", () => setTimeout(() => this.#unbox(frame), helloWait), { once: true });
    this.#hasSpoken = false;
    this.element.prepend(frame);
    void fetchLandscape();
  }

  /** A host that isolates its pages, or asks for a login cookie, refuses its script to a sandboxed frame. */
  #unbox(frame: HTMLIFrameElement): void {
    if (this.#hasSpoken || frame !== this.#frame) return;
    frame.removeAttribute("sandbox");
    frame.srcdoc = framePage(false);
    this.element.prepend(frame);
  }

  #removeFrame(): void {
    this.#tell({ kind: "visible", visible: false });
    if (this.#frame && this.isReady && !this.#hasFailed) spare(this.#frame);
    else this.#frame?.remove();
    this.#observer.disconnect();
    [this.#frame, this.isReady, this.#keys.hidden] = [undefined, false, true];
  }

  #receive(message: FromFrame): void {
    this.#hasSpoken = true;
    if (message.kind === "event") this.#listener.event(message.event);
    else if (message.kind === "file") this.#listener.file(message.file);
    else if (message.kind === "shortcut") this.element.dispatchEvent(new KeyboardEvent("keydown", { ...message.keys, bubbles: true, composed: true, cancelable: true }));
    else if (message.kind === "keyed") this.#keys.hidden = !message.on;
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
      const message: ToFrame = { kind: "start", program: await fetchLandscape(), pixelRatio: devicePixelRatio };
      frame?.contentWindow?.postMessage(message, "*");
    } catch {
      this.#lacksProgram = true;
      this.#fail();
    }
  }

  #begin(): void {
    this.isReady = true;
    this.#tell({ kind: "begin", wheelZooms: this.#listener.wheelZooms() });
    this.#observer.disconnect();
    this.#observer.observe(this.element);
    this.#describe();
    this.#listener.changed();
  }

  #fail(): void {
    this.#hasFailed = true;
    Landscape.#shareFrames();
    this.#listener.changed();
  }

  update({ label = "", text = "" }): void {
    this.#frame?.setAttribute("title", label);
    this.#words = { label, text };
    this.#describe();
  }

  #describe(): void {
    this.#keys.textContent = this.#words.text;
    this.#tell({ kind: "describe", label: this.#words.text, language: this.#listener.language() });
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
