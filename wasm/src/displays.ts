import { arrange, make, setText } from "./dom";
import type { Send, Widget } from "./widget";

export function container(): Widget {
  const [heading, content] = [make("p", "heading"), make("div", "content")];
  return { element: make("div", "", heading, content), content, update: (control) => setText(heading, control.label) };
}

export function panel(send: Send): Widget {
  const [opener, content] = [make("button", "opener"), make("div", "content")];
  opener.addEventListener("click", () => send({ on: opener.ariaExpanded !== "true" }));
  return {
    element: make("div", "", opener, content),
    content,
    update(control) {
      setText(opener, control.label);
      opener.ariaExpanded = String(control.on ?? false);
      content.hidden = !control.on;
    },
  };
}

export function swatch(): { dot: HTMLElement; paint(colour: string | undefined): void } {
  const dot = make("span", "dot");
  return {
    dot,
    paint(colour) {
      dot.hidden = !colour;
      dot.style.background = colour ?? "";
    },
  };
}

export function note(): Widget {
  const [label, text, { dot, paint }] = [make("b"), make("span"), swatch()];
  const spoken = make("span", "unseen");
  const element = make("div", "", dot, make("p", "", label, " ", text, spoken));
  return {
    element,
    update(control) {
      if (control.kind === "status") element.role = "status";
      element.dataset["value"] = control.value ?? "";
      paint(control.colour);
      setText(label, control.label);
      setText(text, control.text);
      setText(spoken, control.spoken);
    },
  };
}

export function math(): Widget {
  const element = make("div");
  element.tabIndex = 0; // it may scroll
  // The core escapes every name in its MathML.
  return { element, update: (control) => (element.innerHTML = (control.math ?? []).map((line) => `<p>${line}</p>`).join("")) };
}

export function table(): Widget {
  const grid = make("table");
  const element = make("div", "", grid);
  element.tabIndex = 0;
  const row = (cells: string[], i: number) => make("tr", "", ...cells.map((cell) => make(i === 0 && cell ? "th" : "td", "", cell)));
  let shown: string[] = [];
  return {
    element,
    update({ label, cells = [] }) {
      grid.ariaLabel = label ?? null;
      // Rows that are as they were stay, since a long table is dear to lay out.
      const wanted = cells.map((texts) => JSON.stringify(texts));
      arrange(grid, cells.map((texts, i) => (wanted[i] === shown[i] && grid.children[i]) || row(texts, i)));
      shown = wanted;
    },
  };
}

export function progress(): Widget {
  const [label, bar] = [make("span"), make("progress")];
  return {
    element: make("label", "", label, bar),
    update(control) {
      setText(label, control.label);
      bar.value = control.number ?? 0;
    },
  };
}
