import type { FromFrame, LandscapeEvent, ToFrame } from "./frame-protocol";

export interface LandscapeListener {
  /** It can be drawn on, and has no picture yet. */
  ready(): void;
  event(event: LandscapeEvent): void;
  file(file: File): void;
}

/** The page's side of the iframe in which ebiten draws. Its `data-state` is loading, drawn or failed. */
export class Landscape {
  readonly frame = document.createElement("iframe");
  isReady = false;
  readonly #closing = new AbortController();
  readonly #observer = new IntersectionObserver((entries) => this.#tell({ kind: "visible", visible: entries.at(-1)?.isIntersecting ?? true }));
  #description = "";

  constructor(listener: LandscapeListener) {
    this.frame.src = new URL("./frame.html", import.meta.url).href;
    this.frame.dataset["state"] = "loading";
    const receive = ({ source, data }: MessageEvent<FromFrame>) => {
      if (source !== this.frame.contentWindow) return;
      if (data.kind === "event") listener.event(data.event);
      else if (data.kind === "file") listener.file(data.file);
      else if (data.kind === "ready") this.#begin(listener);
      else this.frame.dataset["state"] = data.kind === "drawn" ? "drawn" : "failed";
      if (data.kind === "fail") this.isReady = false;
    };
    addEventListener("message", receive, { signal: this.#closing.signal });
  }

  /** The frame also begins again after it has lost its WebGL context. */
  #begin(listener: LandscapeListener): void {
    this.isReady = true;
    this.#observer.disconnect();
    this.#observer.observe(this.frame);
    this.#tell({ kind: "describe", label: this.#description });
    listener.ready();
  }

  describe(title: string, description: string): void {
    this.frame.title = title;
    if (description !== this.#description) this.#tell({ kind: "describe", label: description });
    this.#description = description;
  }

  show(bytes: Uint8Array): void {
    this.#tell({ kind: "picture", bytes }, [bytes.buffer]);
  }

  close(): void {
    this.#closing.abort();
    this.#observer.disconnect();
    this.frame.remove();
  }

  #tell(message: ToFrame, transfer: Transferable[] = []): void {
    if (this.isReady) this.frame.contentWindow?.postMessage(message, new URL(this.frame.src).origin, transfer);
  }
}
