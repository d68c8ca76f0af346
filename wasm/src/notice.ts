import { make, setText } from "./dom";
import { catalogueFor } from "./language";
import { inWords, Mishap, say, Trouble } from "./words";

/** What a lab shows of itself apart from its controls: that it is loading, or why it has failed. */
export class Notice {
  readonly #lab: Element;
  readonly #progress = Object.assign(make("progress", "loading"), { ariaLabel: "Downhill" });
  readonly #message = Object.assign(make("p"), { role: "alert" });
  readonly #again = Object.assign(make("button", "button"), { hidden: true });
  readonly #failure = Object.assign(make("div", "failure", this.#message, this.#again), { hidden: true });
  readonly #unprinted = make("p", "unprinted");
  readonly elements = [this.#failure, this.#progress, this.#unprinted];
  #error: Error | undefined;

  constructor(lab: Element, tryAgain: () => void) {
    this.#lab = lab;
    this.#again.addEventListener("click", tryAgain);
  }

  get mayPass(): boolean {
    return this.#error instanceof Mishap;
  }

  loading(share: number): void {
    this.#progress.value = share;
  }

  loadingMore(box: Element): void {
    box.prepend(this.#progress);
  }

  loaded(): void {
    this.#progress.remove();
    this.#unprinted.remove();
  }

  /** Printing cannot wait, not even for a catalogue, so this is done beforehand. */
  async prepareForPrint(): Promise<void> {
    setText(this.#unprinted, inWords(say("This figure had not loaded yet. It is loading now: print again to include it."), await catalogueFor(this.#lab)));
  }

  async fail(error: Error): Promise<void> {
    this.#error = error;
    const catalogue = await catalogueFor(this.#lab);
    if (error !== this.#error) return;
    setText(this.#again, this.mayPass ? inWords(say("Try again"), catalogue) : "");
    [this.#failure.hidden, this.#progress.hidden] = [false, true];
    this.#message.textContent = inWords(Trouble.phraseOf(error), catalogue);
  }

  clear(): void {
    [this.#error, this.#failure.hidden, this.#progress.hidden] = [undefined, true, false];
  }
}
