import { inCompactOrder } from "./compact";
import { Connection, inWorker, watched } from "./connection";
import { Controls, growing } from "./controls";
import { make } from "./dom";
import { perform } from "./effects";
import { acceptFiles } from "./files";
import { filePicker } from "./inputs";
import type { KeptScene } from "./kept-scene";
import { fetchLandscape, Landscape, mayHaveWebGL2 } from "./landscape";
import { catalogueFor, languageOf } from "./language";
import { Looks } from "./looks";
import { prepareForPrint, watchPlace } from "./manners";
import { Notice } from "./notice";
import { type Opening, Session } from "./session";
import { shared } from "./shared-worker";
import { listenForSharing } from "./sharing";
import { surelyHasVectors, surelyShowsLandscape } from "./sources";
import { ownTurn } from "./turns";
import type { View } from "./view";

/** The size of core.wasm, which the build fills in. A server that compresses does not tell it. */
declare const CORE_BYTES: number;

const worker = watched(shared(inWorker), 30);
const connection = new Connection(worker, new URL("./core.wasm", import.meta.url));
const withVectors = new Connection(worker, new URL("./vectors.wasm", import.meta.url));

/** What an element has only while it is in a document: its session, its controls and its landscape. */
export class LiveLab {
  readonly session: Session;
  readonly looks: Looks;
  readonly #lab: HTMLElement;
  readonly #kept: KeptScene;
  readonly #closing = new AbortController();
  readonly #notice: Notice;
  readonly #box = make("div", "box");
  readonly #controls: Controls;
  readonly #landscape: Landscape;
  #isVisible = false;
  #wantsLandscape = false;
  #revivals = 0;
  #isMounted = false;
  /** Whether the failure on show is that of an opening, which a view of the old scene does not mend. */
  #openingFailed = false;

  /** `wake` is called whenever the lab is needed, and `reopen` to try a failed opening again. */
  constructor(lab: HTMLElement, root: ShadowRoot, kept: KeptScene, wake: () => void, reopen: () => void) {
    [this.#lab, this.#kept] = [lab, kept];
    const { signal } = this.#closing;
    const tryAgain = () => {
      if (!this.#notice.mayPass) return;
      this.#notice.clear();
      if (this.#openingFailed) reopen();
      else void session.refresh();
    };
    this.#notice = new Notice(lab, tryAgain);
    this.#box.append(...this.#notice.elements);
    const load = (file: File) => void session.load(file, file.name).catch((error: Error) => this.fail(error));
    const session = (this.session = new Session(connection, withVectors, {
      conditions: () => ({ looks: { ...this.looks.now, flat: landscape.isFlat }, landscape: landscape.isReady }),
      isVisible: () => this.#isVisible && !document.hidden,
      scene: () => kept.text(),
      notes: () => kept.notes,
      catalogue: () => catalogueFor(lab),
      show: (view) => this.#show(view),
      moving: () => this.#notice.loadingMore(this.#box),
      fail: (error) => this.fail(error),
    }));
    const landscape: Landscape = (this.#landscape = new Landscape({
      file: load,
      changed: () => void session.refresh({ redraw: true }),
      event: (event) => session.act({ event, stream: event.kind === "drag" ? "drag" : undefined }),
      wheelZooms: () => lab.hasAttribute("wheel-zoom"),
      language: () => languageOf(lab),
    }));
    this.#controls = new Controls((input, continuous) => session.act({ input, stream: continuous ? input.id : undefined }), {
      landscape: () => landscape,
      file: (send) => filePicker(send, load),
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
      if (!this.#isMounted) void this.#notice.prepareForPrint();
      if (place.visible) void session.refresh();
    }, signal);
    document.addEventListener("visibilitychange", () => this.#isVisible && void session.refresh(), { signal });
    addEventListener("beforeprint", () => {
      prepareForPrint(root);
      wake();
    }, { signal });
    addEventListener("online", () => {
      tryAgain();
      landscape.tryAgain();
    }, { signal });
    for (const engine of [connection, withVectors]) {
      engine.addEventListener("progress", () => this.#loading(engine), { signal });
      // A scene that itself ends the engine must not restart it for ever. Input still does.
      engine.addEventListener("ended", () => this.#isVisible && session.uses(engine) && this.#revivals++ < 3 && void session.refresh(), { signal });
    }
  }

  async open(opening: Opening | Promise<Opening>): Promise<void> {
    this.session.prepare(surelyHasVectors(this.#lab)); // the core need not wait for the scene's file
    const arrived = await opening;
    this.#wantsLandscape = mayHaveWebGL2() && surelyShowsLandscape(arrived);
    this.#loading();
    this.#openingFailed = false;
    this.#notice.clear();
    await this.session.open(arrived);
  }

  fail(error: Error, { opening = false } = {}): void {
    this.#openingFailed = opening;
    void this.#notice.fail(error);
    this.#lab.dispatchEvent(new CustomEvent("error", { detail: error }));
  }

  close(): void {
    this.#closing.abort();
    this.session.close();
    this.#controls.close();
    this.#landscape.end();
  }

  /** The landscape's download starts once the core's is half done: the line is never idle, and 2D comes first. */
  #loading(engine = connection): void {
    this.#notice.loading(engine.loaded / CORE_BYTES);
    if (this.#wantsLandscape && connection.loaded > CORE_BYTES / 2) void fetchLandscape();
  }

  /** Lays the first view out unseen, a part in each frame, so that the page is never blocked for long. */
  async #mount(view: View): Promise<void> {
    this.#box.classList.add("mounting");
    for (const controls of growing(view.controls)) {
      await ownTurn();
      if (this.#closing.signal.aborted) return;
      const root = this.#controls.show({ ...view, controls, figures: {} });
      if (!root.parentNode) this.#box.append(root);
    }
    await ownTurn();
    this.#box.classList.remove("mounting");
    this.#isMounted = true;
  }

  async #show(view: View): Promise<void> {
    const hasChanged = this.#kept.take(view);
    if (this.#lab.hasAttribute("compact")) view.controls = inCompactOrder(view.controls);
    if (!this.#isMounted) await this.#mount(view);
    if (this.#closing.signal.aborted) return;
    this.#notice.loaded();
    this.#controls.show(view);
    this.#landscape.need({ shown: view.landscape, ...(this.#landscape.element.isConnected && { alone: Object.keys(view.figures).length === 0 }) });
    if (view.picture) this.#landscape.show(view.picture);
    if (hasChanged || (this.#notice.mayPass && !this.#openingFailed)) this.#notice.clear();
    if (hasChanged) perform(this.#lab, { kind: "change" }, undefined);
    for (const detail of view.settled ?? []) perform(this.#lab, { kind: "settle", detail }, undefined);
    view.effects?.forEach((effect, i) => perform(this.#lab, effect, view[`effect:${i}`]));
  }
}
