import { Connection, inWorker } from "./connection";
import { Controls } from "./controls";
import { make } from "./dom";
import { perform } from "./effects";
import { acceptFiles } from "./files";
import { filePicker } from "./inputs";
import type { KeptScene } from "./kept-scene";
import { fetchLandscape, Landscape, mayHaveWebGL2 } from "./landscape";
import { catalogueFor } from "./language";
import { Looks } from "./looks";
import { prepareForPrint, watchPlace } from "./manners";
import { type Opening, Session } from "./session";
import { listenForSharing } from "./sharing";
import { surelyShowsLandscape } from "./sources";
import type { View } from "./view";

/** The size of core.wasm, which the build fills in. A server that compresses does not tell it. */
declare const CORE_BYTES: number;

const connection = new Connection(inWorker, new URL("./core.wasm", import.meta.url));

/** What an element has only while it is in a document: its session, its controls and its landscape. */
export class LiveLab {
  readonly session: Session;
  readonly looks: Looks;
  readonly #lab: HTMLElement;
  readonly #kept: KeptScene;
  readonly #closing = new AbortController();
  readonly #progress = Object.assign(make("progress", "loading"), { ariaLabel: "Downhill", max: CORE_BYTES });
  readonly #failure = Object.assign(make("p", "failure"), { role: "alert", hidden: true });
  readonly #box = make("div", "box", this.#failure, this.#progress);
  readonly #controls: Controls;
  readonly #landscape: Landscape;
  #isVisible = false;
  #wantsLandscape = false;
  #revivals = 0;

  /** `wake` is called whenever the lab comes near the viewport. */
  constructor(lab: HTMLElement, root: ShadowRoot, kept: KeptScene, wake: () => void) {
    [this.#lab, this.#kept] = [lab, kept];
    const { signal } = this.#closing;
    const load = (file: File) => void session.load(file, file.name).catch((error: Error) => this.fail(error));
    const session = (this.session = new Session(connection, {
      conditions: () => ({ looks: { ...this.looks.now, flat: landscape.isFlat }, landscape: landscape.isReady }),
      isVisible: () => this.#isVisible && !document.hidden,
      scene: () => kept.text(),
      catalogue: () => catalogueFor(lab),
      show: (view) => this.#show(view),
      fail: (error) => this.fail(error),
    }));
    const landscape: Landscape = (this.#landscape = new Landscape({
      file: load,
      changed: () => void session.refresh({ redraw: true }),
      event: (event) => session.act({ event, stream: event.kind === "drag" ? "drag" : undefined }),
      wheelZooms: () => lab.hasAttribute("wheel-zoom"),
    }));
    this.#controls = new Controls((input, continuous) => session.act({ input, stream: continuous ? input.id : undefined }), {
      landscape: () => landscape,
      file: () => filePicker(load),
    });
    this.looks = new Looks(lab, this.#box, () => void session.refresh());
    root.replaceChildren(...this.looks.probes, this.#box);
    this.looks.watch(signal);

    acceptFiles(lab, load, signal);
    listenForSharing(lab, (input) => session.act({ input }), signal);
    watchPlace(lab, (place) => {
      landscape.need(place);
      this.#isVisible = place.visible ?? this.#isVisible;
      if (place.near) wake();
      if (place.visible) void session.refresh();
    }, signal);
    document.addEventListener("visibilitychange", () => this.#isVisible && void session.refresh(), { signal });
    addEventListener("beforeprint", () => prepareForPrint(root), { signal });
    connection.addEventListener("progress", () => this.#loading(), { signal });
    // A scene that itself ends the engine must not restart it for ever. Input still does.
    connection.addEventListener("ended", () => this.#isVisible && this.#revivals++ < 3 && void session.refresh(), { signal });
  }

  async open(opening: Opening | Promise<Opening>): Promise<void> {
    connection.open().catch(() => {}); // the core need not wait for the scene's file; opening reports its failure
    const arrived = await opening;
    this.#wantsLandscape = mayHaveWebGL2() && surelyShowsLandscape(arrived);
    this.#loading();
    await this.session.open(arrived);
    this.#failure.hidden = true;
  }

  fail(error: Error): void {
    this.#progress.remove();
    Object.assign(this.#failure, { hidden: false, textContent: error.message });
    this.#lab.dispatchEvent(new CustomEvent("error", { detail: error }));
  }

  close(): void {
    this.#closing.abort();
    this.session.close();
    this.#controls.close();
    this.#landscape.end();
  }

  /** The landscape's download starts once the core's is half done: the line is never idle, and 2D comes first. */
  #loading(): void {
    this.#progress.value = connection.loaded;
    if (this.#wantsLandscape && connection.loaded > CORE_BYTES / 2) void fetchLandscape();
  }

  #show(view: View): void {
    const hasChanged = this.#kept.take(view);
    const root = this.#controls.show(view);
    if (!root.parentNode) {
      this.#progress.remove();
      this.#box.append(root);
    }
    this.#landscape.need({ shown: view.landscape });
    if (view.picture) this.#landscape.show(view.picture);
    if (hasChanged) {
      this.#failure.hidden = true;
      perform(this.#lab, { kind: "change" }, undefined);
    }
    for (const detail of view.settled ?? []) perform(this.#lab, { kind: "settle", detail }, undefined);
    view.effects?.forEach((effect, i) => perform(this.#lab, effect, view[`effect:${i}`]));
  }
}
