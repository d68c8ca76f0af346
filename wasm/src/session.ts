import type { Connection } from "./connection";
import type { LandscapeEvent } from "./frame-protocol";
import type { Input, View } from "./view";

export interface Viewer {
  /** How the lab is being looked at just now. */
  conditions(): { theme: string; still: boolean; landscape: boolean };
  show(view: View): void;
  fail(error: Error): void;
}

interface Act {
  input?: Input;
  event?: LandscapeEvent;
  file?: string;
  /** Of successive acts with one stream, such as a slider's moves, only the last matters. */
  stream?: string | undefined;
}

let nextLab = 0;

/** One lab in the worker. It has one request under way at most, so input never piles up. */
export class Session {
  readonly #connection: Connection;
  readonly #viewer: Viewer;
  readonly #lab = nextLab++;
  #acts: Act[] = [];
  #extra: { scene?: object; redraw?: boolean } = {};
  #state: "idle" | "asking" | "asking again" | "closed" = "idle";
  #playingSince: number | undefined;
  #file: Uint8Array | undefined;
  #timer: number | undefined;

  constructor(connection: Connection, viewer: Viewer) {
    this.#connection = connection;
    this.#viewer = viewer;
  }

  act(act: Act): void {
    if (act.stream !== undefined && act.stream === this.#acts.at(-1)?.stream) this.#acts.pop();
    this.#acts.push(act);
    this.refresh();
  }

  async load(file: Blob, name: string): Promise<void> {
    this.#file = new Uint8Array(await file.arrayBuffer());
    this.act({ file: name, stream: "file" });
  }

  refresh(extra: { scene?: object; redraw?: boolean } = {}): void {
    Object.assign(this.#extra, extra);
    if (this.#state === "idle") void this.#ask();
    else if (this.#state === "asking") this.#state = "asking again";
  }

  close(): void {
    this.#state = "closed";
    this.#connection.call("lab", { lab: this.#lab, close: true }).catch(() => {}); // the engine has ended, and the lab with it
  }

  async #ask(): Promise<void> {
    const now = performance.now();
    const request = { lab: this.#lab, acts: this.#acts, elapsed: now - (this.#playingSince ?? now), ...this.#extra, ...this.#viewer.conditions() };
    const asking = this.#connection.call<View>("lab", request, {}, this.#file);
    [this.#acts, this.#extra, this.#file, this.#state] = [[], {}, undefined, "asking"];
    const view = await asking.catch((error: Error) => this.#viewer.fail(error));
    this.#answered(view, now);
  }

  #answered(view: View | void, asked: number): void {
    if (this.#state === "closed") return;
    // Time spent on a change is not time spent rolling.
    this.#playingSince = view?.playing ? (this.#playingSince === undefined ? performance.now() : asked) : undefined;
    if (view) this.#viewer.show(view);
    const again = this.#state === "asking again" || view?.busy;
    this.#state = "idle";
    if (again) this.refresh();
    else if (view?.playing) this.#tick();
  }

  /** The landscape keeps time by itself; figures and text follow about twenty times a second. */
  #tick(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => requestAnimationFrame(() => this.refresh()), 35);
  }
}
