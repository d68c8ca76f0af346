import { container, math, note, panel, progress, table } from "./displays";
import { arrange, rememberFocus } from "./dom";
import { figure, type FigureWidget } from "./figure";
import { button, number, select, slider, text } from "./inputs";
import type { Control, Input, View } from "./view";
import type { Send, Widget } from "./widget";

const makers = {
  group: container, row: container, panel, note, status: note, math, table, progress,
  button, toggle: button, select, text, number, slider, figure,
};

/** The widgets that talk to more than their control. */
type Special = Record<"landscape" | "file", (send: Send) => Widget>;

interface Shown {
  widget: Widget;
  kind: Control["kind"];
  /** The control as JSON, without its children. */
  state: string;
}

/** How many controls are laid out at once, when a lab is new. */
const batch = 14;

/** Ever larger beginnings of a tree, of which the last is all of it. */
export function* growing(tree: Control): Generator<Control> {
  for (let size = batch, room = -1; room < 0; size += batch) {
    room = size;
    const cut = (control: Control): Control => ({ ...control, children: (control.children ?? []).flatMap((child) => (--room < 0 ? [] : [cut(child)])) });
    yield cut(tree);
  }
}

const clip = (words: string, most: number) => (words.length > most ? `${words.slice(0, most - 1)}…` : words);

/** Names from a file or a link may be of any length, and setting a very long one would freeze the page. */
function clipped({ label, text: body, options, cells, ...rest }: Control): Control {
  return {
    ...rest,
    ...(label && { label: clip(label, 200) }),
    ...(body && { text: clip(body, 5000) }),
    ...(options && { options: options.map((option) => ({ ...option, label: clip(option.label, 120) })) }),
    ...(cells && { cells: cells.map((row) => row.map((cell) => clip(cell, 400))) }),
  };
}

/** Keeps HTML in step with a tree of controls. */
export class Controls {
  readonly #send: (input: Input, continuous: boolean) => void;
  readonly #makers: typeof makers & Special;
  #shown = new Map<string, Shown>();

  constructor(send: (input: Input, continuous: boolean) => void, special: Special) {
    this.#send = send;
    this.#makers = { ...makers, ...special };
  }

  /** Returns the root element, which stays the same. */
  show(view: View): HTMLElement {
    const old = this.#shown;
    this.#shown = new Map();
    const keepFocus = rememberFocus(old.get(view.controls.id)?.widget.element);
    const root = this.#place(view.controls, old);
    keepFocus();
    for (const [id, { widget }] of old) if (this.#shown.get(id)?.widget !== widget) widget.close?.();
    for (const [id, update] of Object.entries(view.figures)) {
      (this.#shown.get(id)?.widget as FigureWidget | undefined)?.draw(update, view[`raster:${id}`]);
    }
    return root;
  }

  close(): void {
    for (const { widget } of this.#shown.values()) widget.close?.();
  }

  #place({ children = [], ...control }: Control, old: Map<string, Shown>): HTMLElement {
    const before = old.get(control.id);
    // In another scene, an id may be that of another kind of control.
    const widget = before?.kind === control.kind ? before.widget : this.#make(control);
    const state = JSON.stringify(control);
    if (state !== before?.state) widget.update(clipped(control));
    this.#shown.set(control.id, { widget, kind: control.kind, state });
    if (widget.content) arrange(widget.content, children.map((child) => this.#place(child, old)));
    return widget.element;
  }

  #make({ id, kind }: Control): Widget {
    const send: Send = (input, continuous = false) => this.#send({ id, ...input }, continuous);
    const widget = this.#makers[kind](send);
    widget.element.classList.add(kind);
    widget.element.id = id;
    return widget;
  }
}
