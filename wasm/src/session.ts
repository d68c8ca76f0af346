import type { Connection } from "./connection";
import type { LandscapeEvent } from "./frame-protocol";
import type { Catalogue } from "./language";
import { base64Of } from "./link";
import type { Input, View } from "./view";

export interface Viewer {
  /** How the lab is being looked at just now. See request in wasm/session. */
  conditions(): { looks: object; landscape: boolean };
  /** Out of sight, a lab answers what it is asked and does nothing more. */
  isVisible(): boolean;
  /** The scene as last shown, as JSON. */
  scene(): string | undefined;
  /** The lab's notes as last shown. */
  notes(): string | undefined;
  catalogue(): Promise<Catalogue>;
  show(view: View): Promise<void>;
  /** The lab waits for another program. */
  moving(): void;
  fail(error: Error): void;
}

/** See opening in wasm/session. */
export interface Opening {
  scene?: string;
  keep?: boolean;
  table?: string;
  attributes?: Record<string, string>;
  bytes?: Uint8Array;
}

interface Act {
  input?: Input;
  event?: LandscapeEvent;
  file?: string;
  /** A small file's, in base64. */
  content?: string;
  /** Of successive acts with one stream, such as a slider's moves, only the last matters. */
  stream?: string | undefined;
}

/** The answer of a program without word2vec to a call that needs it. See handBack in wasm/session. */
interface HandedBack {
  unlinked?: true;
  file: Uint8Array;
}

const smallFile = 8192;

let nextLab = 0;

/** One lab in the worker. It asks for one view at a time, so input never piles up. */
export class Session {
  #connection: Connection;
  /** To the program that has word2vec too. */
  readonly #larger: Connection;
  readonly #viewer: Viewer;
  readonly #lab = nextLab++;
  /** What a new engine must be told again: the figures' sizes, and whether the page keeps the work. */
  readonly #standing = new Map<string, Act>();
  #acts: Act[] = [];
  #redraw = false;
  /** The one that the engine has. */
  #catalogue: Catalogue | undefined;
  #isClosed = false;
  /** The life of the engine in which the lab was opened. */
  #life: number | undefined;
  #asking: Promise<void> = Promise.resolve();
  #next: Promise<void> | undefined;
  #playingSince: number | undefined;
  #file: Uint8Array | undefined;
  #loading: Promise<void> | undefined;
  #timer: number | undefined;

  constructor(connection: Connection, larger: Connection, viewer: Viewer) {
    this.#larger = larger;
    this.#connection = connection;
    this.#viewer = viewer;
  }

  get isOpen(): boolean {
    return this.#life !== undefined;
  }

  uses(connection: Connection): boolean {
    return connection === this.#connection;
  }

  /** Resolves once the scene is shown. If it is refused, the lab stays as it was. */
  async open(opening: Opening): Promise<void> {
    // Input that came earlier was meant for the old scene. It may have to go to both programs.
    await this.#asking;
    for (let tries = 0; tries < 2 && this.#acts.length > 0; tries++) await this.refresh();
    if (opening.keep) await this.#revive();
    await this.#open(opening);
    await this.refresh();
  }

  async drop<Run>(start: unknown): Promise<Run> {
    await this.#revive();
    const dropping = this.#call<Run>({ drop: start });
    void this.refresh();
    const run = await dropping;
    await this.refresh();
    return run;
  }

  act(act: Act): void {
    if (act.input?.phase === "resize" || act.input?.id === "page:keep") this.#standing.set(act.input.id, act);
    if (act.stream !== undefined && act.stream === this.#acts.at(-1)?.stream) this.#acts.pop();
    this.#acts.push(act);
    void this.refresh();
  }

  /** Large files take turns, since a request carries only one. Small ones, such as a class's results, go together. */
  load(file: Blob, name: string): Promise<void> {
    return (this.#loading = Promise.allSettled([this.#loading]).then(async () => {
      const bytes = new Uint8Array(await file.arrayBuffer());
      if (bytes.length <= smallFile) return this.act({ file: name, content: base64Of(bytes) });
      this.#file = bytes;
      this.act({ file: name, stream: "file" });
      await this.refresh();
    }));
  }

  /** Resolves once a view that was asked for after this call has been shown. It never rejects. */
  refresh({ redraw = false } = {}): Promise<void> {
    this.#redraw ||= redraw;
    this.#next ??= this.#asking.then(() => {
      this.#next = undefined;
      return (this.#asking = this.#ask().catch((error: Error) => this.#viewer.fail(error)));
    });
    return this.#next;
  }

  close(): void {
    this.#isClosed = true;
    // If the engine has ended, so has the lab.
    if (this.#life === this.#connection.life) this.#call({ close: true }).catch(() => {});
  }

  /** Starts the engine's download. A lab that is not yet open can go straight to the larger program. */
  prepare(forVectors: boolean): void {
    if (forVectors && !this.isOpen) this.#connection = this.#larger;
    this.#connection.open().catch(() => {}); // opening reports its failure
  }

  /** Leaves the lab to be revived in the larger program, where it stays. */
  async #move(): Promise<void> {
    this.#viewer.moving();
    await this.#larger.open();
    if (this.#connection === this.#larger || this.#isClosed) return;
    this.#call({ close: true }).catch(() => {});
    [this.#connection, this.#life] = [this.#larger, this.isOpen ? -1 : undefined];
    await this.#revive();
  }

  #call<Result>(request: object, data?: Uint8Array): Promise<Result> {
    return this.#connection.call("lab", { lab: this.#lab, ...this.#viewer.conditions(), ...request }, {}, data);
  }

  async #open({ bytes, ...open }: Opening): Promise<void> {
    const { unlinked, file } = await this.#call<HandedBack>({ open, catalogue: await this.#viewer.catalogue() }, bytes);
    if (unlinked) {
      await this.#move();
      return this.#isClosed ? undefined : this.#open({ ...open, bytes: file });
    }
    if (this.#life !== this.#connection.life) {
      const notes = this.#viewer.notes();
      this.#acts.unshift(...(notes ? [{ input: { id: "page:restore-notes", value: notes } }] : []), ...this.#standing.values());
    }
    [this.#life, this.#catalogue] = [this.#connection.life, undefined];
    if (this.#isClosed) this.close();
  }

  /** Opens the scene again if the engine that held it has ended. */
  async #revive(): Promise<void> {
    if (this.#life !== undefined && this.#life !== this.#connection.life) await this.#open({ scene: this.#viewer.scene() ?? "{}" });
  }

  async #ask(): Promise<void> {
    if (this.#isClosed || this.#life === undefined) return;
    const wanted = await this.#viewer.catalogue();
    await this.#revive();
    const catalogue = wanted === this.#catalogue ? undefined : wanted;
    this.#catalogue = wanted;
    const now = performance.now();
    const acts = this.#acts;
    const asking = this.#call<View & HandedBack>({ catalogue, acts, elapsed: now - (this.#playingSince ?? now), redraw: this.#redraw }, this.#file);
    [this.#acts, this.#redraw, this.#file] = [[], false, undefined];
    const view = await asking;
    if (view.unlinked) {
      this.#acts.unshift(...acts); // they keep their place, before whatever comes during the move
      await this.#move().catch((error: Error) => {
        this.#acts = this.#acts.filter((act) => !acts.includes(act));
        throw error;
      });
      this.#file ??= view.file;
      return this.#ask();
    }
    if (this.#isClosed) return;
    const isVisible = this.#viewer.isVisible();
    // Time spent on a change, or out of sight, is not time spent rolling.
    this.#playingSince = view.playing && isVisible ? (this.#playingSince === undefined ? performance.now() : now) : undefined;
    await this.#viewer.show(view);
    if (view.busy && isVisible) void this.refresh();
    else if (view.playing && isVisible) this.#tick();
  }

  /** The landscape keeps time by itself; figures and text follow about twenty times a second. */
  #tick(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => requestAnimationFrame(() => void this.refresh()), 35);
  }
}
