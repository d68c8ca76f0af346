// What the page must say without the core. Like words.Say, a format is its own key in the catalogues.
import type { Catalogue } from "./language";

/** A format, and what fills each %v in it. */
export type Phrase = [format: string, ...values: string[]];

export function say(...phrase: Phrase): Phrase {
  return phrase;
}

export function inWords([format, ...values]: Phrase, catalogue: Catalogue = {}): string {
  return (catalogue[format] ?? format).replaceAll("%v", () => values.shift() ?? "");
}

/** An error whose message is English, and which a lab can show in another language. */
export class Trouble extends Error {
  readonly #phrase: Phrase;

  constructor(phrase: Phrase) {
    super(inWords(phrase));
    this.#phrase = phrase;
  }

  static phraseOf(error: Error): Phrase {
    return #phrase in error ? (error as Trouble).#phrase : ["%v", error.message];
  }
}

/** Trouble that may pass, such as a failed download, so that it is worth trying again. */
export class Mishap extends Trouble {}
