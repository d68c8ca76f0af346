import { Connection, inWorker } from "./connection";
import { Controls } from "./controls";
import { make } from "./dom";
import { perform } from "./effects";
import { acceptFiles } from "./files";
import { filePicker } from "./inputs";
import styles from "./lab.css";
import { Landscape } from "./landscape";
import { Session } from "./session";
import { listenForSharing } from "./sharing";
import type { Widget } from "./widget";

const connection = new Connection(inWorker);
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);
// A shadow root cannot declare a font. The file is fetched only if no system font for mathematics is found.
document.fonts.add(new FontFace("Downhill Math", `url(${new URL("./math.otf", import.meta.url).href})`, { display: "swap" }));

const dark = matchMedia("(prefers-color-scheme: dark)");
const still = matchMedia("(prefers-reduced-motion: reduce)");

/** The lab as an HTML element. */
class DownhillLab extends HTMLElement {
  readonly #root = this.attachShadow({ mode: "open" });
  #scene: object = {};
  #close = () => {};

  /** The state of the lab. */
  get scene(): object {
    return structuredClone(this.#scene);
  }

  connectedCallback(): void {
    const closing = new AbortController();
    const landscape = new Landscape({
      file: (file) => load(file),
      ready: () => session.refresh({ redraw: true }),
      event: (event) => session.act({ event, stream: event.kind === "drag" ? "drag" : undefined }),
    });
    const widget: Widget = { element: make("div", "", landscape.frame), update: ({ label = "", text = "" }) => landscape.describe(label, text) };
    const load = (file: File) => void session.load(file, file.name).catch(fail);
    const failure = make("p", "failure");
    const fail = (error: Error) => this.#root.prepend(Object.assign(failure, { role: "alert", textContent: error.message }));
    const controls = new Controls((input, continuous) => session.act({ input, stream: continuous ? input.id : undefined }), {
      landscape: () => widget,
      file: () => filePicker(load),
    });
    acceptFiles(this, load, closing.signal);
    listenForSharing(this, (input) => session.act({ input }), closing.signal);
    const session: Session = new Session(connection, {
      conditions: () => ({ theme: dark.matches ? "dark" : "light", still: still.matches, landscape: landscape.isReady }),
      show: (view) => {
        this.#scene = view.scene ?? this.#scene;
        const root = controls.show(view);
        if (!root.isConnected) this.#root.replaceChildren(root);
        view.effects?.forEach((effect, i) => perform(this, effect, view[`effect:${i}`]));
        if (view.picture) landscape.show(view.picture);
      },
      fail,
    });
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.replaceChildren(make("progress", "loading"));
    for (const preference of [dark, still]) preference.addEventListener("change", () => session.refresh(), { signal: closing.signal });
    session.refresh({ scene: this.#scene });
    this.#close = () => {
      closing.abort();
      for (const part of [session, controls, landscape]) part.close();
    };
  }

  disconnectedCallback(): void {
    this.#close();
  }
}

customElements.define("downhill-lab", DownhillLab);
