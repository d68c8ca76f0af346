import type { View } from "./view";

/** Gives a scene its table, or its text, which travels apart. */
export const putBack = (scene: { data?: object; word2vec?: object }, table: string) => Object.assign(scene.word2vec ?? scene.data ?? {}, scene.word2vec ? { text: table } : { table });

/** The page's copy of a lab's scene, which outlives the worker. */
export class KeptScene {
  notes: string | undefined;
  #rest: View["scene"];
  #table: Uint8Array | string | undefined;

  get isEmpty(): boolean {
    return this.#rest === undefined;
  }

  /** Reports whether the view changes a scene that was there. */
  take({ scene, table, hasTable, notes }: View): boolean {
    this.notes = notes ?? this.notes;
    if (!scene) return false;
    const old = this.#rest;
    this.#rest = scene;
    this.#table = hasTable ? (table ?? this.#table) : undefined;
    return old !== undefined && (table !== undefined || JSON.stringify(old) !== JSON.stringify(scene));
  }

  /** A copy, table and all. */
  get(): object | undefined {
    if (this.#table instanceof Uint8Array) this.#table = new TextDecoder().decode(this.#table);
    const scene = structuredClone(this.#rest);
    if (scene && this.#table !== undefined) putBack(scene, this.#table);
    return scene;
  }

  text(): string | undefined {
    return JSON.stringify(this.get());
  }
}
