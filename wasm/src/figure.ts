import { followKeys } from "./cursor";
import { make, makeSvg, setText } from "./dom";
import { followPointer } from "./pointer";
import type { FigureUpdate } from "./view";
import type { Send, Widget } from "./widget";

export interface FigureWidget extends Widget {
  draw(update: FigureUpdate, pixels: Uint8Array<ArrayBuffer> | undefined): void;
}

/** What is done on a figure may change the room that is left for it, and would then move under the hand. */
function holdSizeInUse(sheet: HTMLElement): void {
  const hold = () => (sheet.style.flex = `0 0 ${getComputedStyle(sheet).height}`);
  for (const type of ["pointerdown", "keydown"]) sheet.addEventListener(type, hold);
  for (const type of ["pointerup", "pointercancel", "blur"]) sheet.addEventListener(type, () => sheet.style.removeProperty("flex"));
}

export function figure(send: Send): FigureWidget {
  const [title, caption, content, canvas] = [make("span", "heading"), make("figcaption"), make("div", "content"), make("canvas")];
  const svg = makeSvg("svg", { role: "img" });
  const sheet = make("div", "sheet", canvas, svg);
  const observer = new ResizeObserver(() => sheet.clientWidth > 0 && send({ phase: "resize", x: sheet.clientWidth, y: sheet.clientHeight }));
  observer.observe(sheet);

  const keys = make("p", "keys");
  holdSizeInUse(sheet);
  let grips: number[] = [];
  followPointer(sheet, send, () => grips);
  const guide = followKeys(sheet, send);

  return {
    element: make("figure", "", make("div", "bar", title, content), sheet, caption, keys),
    content,
    close: () => observer.disconnect(),
    update(control) {
      setText(title, control.label);
      setText(caption, control.text);
      sheet.ariaLabel = control.label ?? "";
      svg.ariaLabel = [control.label, control.spoken].filter(Boolean).join(". ");
      setText(keys, control.cursor?.keys);
      guide(control.cursor);
      grips = (!control.disabled && control.grips) || [];
    },
    draw({ width, height, layers, raster }, pixels) {
      Object.assign(svg.style, { width: `${width}px`, height: `${height}px` });
      while (svg.children.length > layers.length) svg.lastElementChild?.remove();
      // The core escapes all text in its SVG.
      layers.forEach((layer, i) => layer && ((svg.children[i] ?? svg.appendChild(makeSvg("g"))).innerHTML = layer));
      canvas.hidden = !raster;
      if (!raster) return;
      const [left, top, boxWidth, boxHeight] = raster.box.map((length) => `${length}px`);
      Object.assign(canvas.style, { left, top, width: boxWidth, height: boxHeight, imageRendering: raster.crisp ? "pixelated" : "auto" });
      if (!pixels) return;
      Object.assign(canvas, { width: raster.columns, height: raster.rows });
      canvas.getContext("2d", { willReadFrequently: true })?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), raster.columns), 0, 0);
    },
  };
}
