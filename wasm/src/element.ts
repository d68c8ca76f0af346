import boxStyles from "./box.css";
import compactStyles from "./compact.css";
import type * as Api from "./element-api";
import { KeptScene } from "./kept-scene";
import styles from "./lab.css";
import { LiveLab } from "./live-lab";
import { keepOwnKeys } from "./manners";
import { afterChanges, fromMarkup, sceneAttributes } from "./sources";
import vectorStyles from "./vectors.css";
import { Mishap } from "./words";

const sheet = new CSSStyleSheet();
sheet.replaceSync(`@layer lab { ${styles} ${boxStyles} } ${compactStyles} ${vectorStyles}`);
// A shadow root cannot declare a font. The file is fetched only if no system font for mathematics is found.
document.fonts.add(new FontFace("Downhill Math", `url("${new URL("./math.otf", import.meta.url).href}")`, { display: "swap" }));

/** The lab as an HTML element. See docs/embedding.md. */
class DownhillLab extends HTMLElement implements Api.DownhillLab {
  static readonly observedAttributes = [...sceneAttributes, "theme", "compact"];

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #kept = new KeptScene();
  #live: LiveLab | undefined;
  /** A scene that the page has set, until it has been opened or refused. */
  #given: string | undefined;
  /** Attributes that have changed since the scene was opened. */
  readonly #changed = new Set<string>();
  /** The latest opening. There is none until the lab is needed. */
  #opening: Promise<void> | undefined;
  /** Whether that has yet to begin. */
  #isWaiting = false;
  readonly #onConnected: (() => void)[] = [];

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sheet];
    keepOwnKeys(this.#root);
    // A page may set the scene before this script has run.
    const early = Object.getOwnPropertyDescriptor(this, "scene");
    if (early && Reflect.deleteProperty(this, "scene")) this.scene = early.value as Api.Scene;
  }

  get ready(): Promise<void> {
    return this.#whenReady();
  }

  #whenReady(): Promise<void> {
    if (!this.#live) return new Promise<void>((resolve) => this.#onConnected.push(resolve)).then(() => this.#whenReady());
    return this.#opening ?? this.#open(this.#live);
  }

  get scene(): Api.Scene | undefined {
    try {
      return (this.#given === undefined ? this.#kept.get() : JSON.parse(this.#given)) as Api.Scene | undefined;
    } catch {
      return this.#kept.get() as Api.Scene | undefined; // the text that was given is about to be refused
    }
  }

  set scene(scene: Api.Scene | string | undefined) {
    // JSON would turn a number that is not finite into null, which means "not given".
    this.#given = typeof scene === "string" ? scene : JSON.stringify(scene ?? {}, (_, value: unknown) => (typeof value === "number" && !Number.isFinite(value) ? String(value) : value));
    this.#changed.clear();
    this.#reopen();
  }

  async drop(start: Record<string, number>): Promise<Api.Run> {
    await this.ready.catch((error: Error) => this.#kept.isEmpty && Promise.reject(error));
    if (!this.#live) throw new Error("The lab has been removed from the page.");
    return this.#live.session.drop(start ?? {});
  }

  connectedCallback(): void {
    this.#live ??= new LiveLab(this, this.#root, this.#kept, () => this.#wake(), () => this.#reopen());
    if (this.getAttribute("loading") === "eager") queueMicrotask(() => this.#wake());
    for (const resolve of this.#onConnected.splice(0)) resolve();
  }

  disconnectedCallback(): void {
    queueMicrotask(() => {
      if (this.isConnected) return; // it was only moved
      this.#live?.close();
      this.#live = this.#opening = undefined;
    });
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    if (name === "theme") return this.#live?.looks.read();
    if (name === "compact") return void this.#live?.session.refresh();
    if (!this.#opening && this.#kept.isEmpty) return; // the first opening reads them all
    this.#changed.add(name);
    this.#reopen();
  }

  #wake(): void {
    this.ready.catch(() => {}); // the lab shows why
  }

  #reopen(): void {
    if (this.#live && this.#opening && !this.#isWaiting) void this.#open(this.#live);
  }

  /** Openings take turns, and each brings the lab up to date with all that has been asked so far. */
  #open(live: LiveLab): Promise<void> {
    this.#isWaiting = true;
    this.#opening = Promise.allSettled([this.#opening]).then(async () => {
      if (live !== this.#live) return;
      const [given, changed] = [this.#given, [...this.#changed]];
      const scene = given ?? (live.session.isOpen ? undefined : this.#kept.text());
      this.#isWaiting = false;
      this.#changed.clear();
      const done = () => this.#given === given && live === this.#live && (this.#given = undefined);
      try {
        if (scene !== undefined) await live.open({ scene });
        if (scene === undefined && this.#kept.isEmpty) await live.open(fromMarkup(this));
        else if (changed.length > 0) await live.open(afterChanges(this, changed));
      } catch (error) {
        if (error instanceof Mishap) for (const name of changed) this.#changed.add(name); // for the next try
        else done();
        live.fail(error as Error, { opening: true });
        throw error;
      }
      done();
    });
    this.#opening.catch(() => {}); // the lab shows it, and a page need not await it
    return this.#opening;
  }
}

if (!customElements.get("downhill-lab")) customElements.define("downhill-lab", DownhillLab);
