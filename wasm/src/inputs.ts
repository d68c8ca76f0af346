import { swatch } from "./displays";
import { make, makeSvg, setText } from "./dom";
import type { Mistake } from "./view";
import type { Send, Widget } from "./widget";

const icons: Record<string, string> = {
  play: "M5 3l9 5-9 5z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  first: "M2 3h2v10H2zM9 3v10L4 8zM14 3v10L9 8z",
  back: "M10 3v10L3 8zM11 3h2v10h-2z",
  forward: "M6 3v10l7-5zM3 3h2v10H3z",
};

export function button(send: Send): Widget {
  const [label, path, { dot, paint }] = [make("span"), makeSvg("path"), swatch()];
  const icon = makeSvg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" });
  const element = make("button", "", dot, label);
  icon.append(path);
  element.addEventListener("click", () => send({ on: element.ariaPressed !== "true" }));
  return {
    element,
    update(control) {
      paint(control.colour);
      element.disabled = control.disabled ?? false;
      if (control.kind === "toggle") element.ariaPressed = String(control.on ?? false);
      if (!control.icon) return setText(label, control.label);
      element.title = element.ariaLabel = control.label ?? "";
      path.setAttribute("d", icons[control.icon] ?? "");
      if (!icon.isConnected) element.replaceChildren(icon);
    },
  };
}

function describeMistake(mistake: Mistake, mend: (text: string) => void): Node[] {
  const nodes: Node[] = [make("p", "", mistake.message)];
  if (mistake.before || mistake.at || mistake.after) {
    nodes.unshift(make("code", "", mistake.before ?? "", make("mark", "", mistake.at?.trim() || "\u00a0"), mistake.after ?? ""));
  }
  const { mended } = mistake;
  if (mended) {
    const offer = make("button", "mend", `→ ${mended.length > 48 ? `…${mended.slice(-47)}` : mended}`);
    offer.addEventListener("click", () => mend(mended));
    nodes.push(offer);
  }
  return nodes;
}

type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** A labelled field, with room for why its input was refused. */
function labelled(field: Field, send: Send): Widget {
  const [label, refusal] = [make("span", "label"), make("div", "mistake")];
  refusal.role = "alert";
  const mend = (value: string) => {
    field.value = value;
    field.focus();
    send({ value });
  };
  return {
    element: make("div", "", make("label", "", label, field), refusal),
    update(control) {
      setText(label, control.label);
      field.disabled = control.disabled ?? false;
      field.ariaInvalid = String(control.mistake !== undefined);
      refusal.replaceChildren(...(control.mistake ? describeMistake(control.mistake, mend) : []));
    },
  };
}

export function select(send: Send): Widget {
  const field = make("select");
  const frame = labelled(field, send);
  field.addEventListener("change", () => send({ value: field.value }));
  return {
    element: frame.element,
    update(control) {
      frame.update(control);
      field.replaceChildren(...(control.options ?? []).map(({ label, value }) => new Option(label, value)));
      field.value = control.value ?? "";
    },
  };
}

/** Whoever has selected a whole value is about to type over it, even if it changes first. */
function replaceValue(field: HTMLInputElement | HTMLTextAreaElement, value: string): void {
  const isSelected = field.matches(":focus") && field.selectionStart === 0 && field.selectionEnd === field.value.length;
  field.value = value;
  if (isSelected) field.select();
}

/** What is being typed is never overwritten. A value that comes meanwhile is shown once the field is left. */
function typed(field: HTMLInputElement | HTMLTextAreaElement, send: Send): Widget {
  const frame = labelled(field, send);
  let [latest, edited, isBehind] = ["", false, false];
  Object.assign(field, { spellcheck: false, autocapitalize: "off", autocomplete: "off" });
  field.addEventListener("input", () => ([edited, isBehind] = [true, false]));
  field.addEventListener("blur", () => {
    if (isBehind) field.value = latest;
    edited = isBehind = false;
  });
  return {
    element: frame.element,
    update(control) {
      frame.update(control);
      if ((control.value ?? "") === latest) return;
      latest = control.value ?? "";
      if (edited) isBehind = true;
      else replaceValue(field, latest);
    },
  };
}

export function text(send: Send): Widget {
  const field = make("textarea");
  let timer: number | undefined;
  const commit = () => {
    if (timer !== undefined) send({ value: field.value }, true);
    clearTimeout(timer);
    timer = undefined;
  };
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(commit, 200);
  });
  field.addEventListener("blur", commit); // before typed can replace the text
  return typed(field, send);
}

export function number(send: Send): Widget {
  const field = make("input");
  field.addEventListener("change", () => send({ value: field.value }));
  return typed(field, send);
}

export function filePicker(send: Send, load: (file: File) => void): Widget {
  const [field, label] = [make("input"), make("span")];
  field.type = "file";
  field.addEventListener("change", () => {
    send({});
    for (const file of Array.from(field.files ?? [])) load(file);
    field.value = ""; // so that the same file can be chosen again
  });
  return {
    element: make("label", "", label, field),
    update(control) {
      setText(label, control.label);
      field.multiple = control.on ?? false;
    },
  };
}

export function slider(send: Send): Widget {
  const [field, label, reading, limit] = [make("input"), make("span", "label"), make("span", "reading"), make("p", "limit")];
  const element = make("div", "", make("label", "", label, reading, field), limit);
  let [held, latest] = [false, 0];
  field.type = "range";
  reading.ariaHidden = "true";
  field.addEventListener("input", () => send({ number: field.valueAsNumber }, true));
  field.addEventListener("pointerdown", () => (held = true));
  for (const type of ["pointerup", "pointercancel"]) field.addEventListener(type, () => (held = false));
  field.addEventListener("keydown", () => (field.valueAsNumber = latest));
  return {
    element,
    update(control) {
      const { least = 0, most = 0, step = 1 } = control;
      latest = control.number ?? 0;
      // A screen reader would read out every step of a slider that has focus and moves by itself.
      const isQuiet = control.on && field.matches(":focus");
      if (!held && !isQuiet) Object.assign(field, { min: least, max: most, step, value: latest });
      field.disabled = control.disabled ?? false;
      if (!isQuiet) field.ariaValueText = [control.text, control.limit?.label].filter(Boolean).join(". ");
      setText(label, control.label);
      setText(reading, control.text);
      setText(limit, control.limit?.label);
      const share = (value: number) => String(Math.min(Math.max((value - Number(field.min)) / (Number(field.max) - Number(field.min) || 1), 0), 1));
      element.style.setProperty("--at", share(latest));
      element.style.setProperty("--limit", control.limit ? share(control.limit.number) : "2");
      element.classList.toggle("beyond", latest > (control.limit?.number ?? Infinity));
    },
  };
}
