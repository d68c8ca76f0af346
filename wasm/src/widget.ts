import type { Control, Input } from "./view";

/** The HTML for one control. */
export interface Widget {
  element: HTMLElement;
  /** Where its children go. */
  content?: HTMLElement;
  update(control: Control): void;
  close?(): void;
}

/** Sends input. If `continuous`, a later one may take its place. */
export type Send = (input: Omit<Input, "id">, continuous?: boolean) => void;
