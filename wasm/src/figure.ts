import { make, makeSvg, setText } from "./dom";
import type { FigureUpdate } from "./view";
import type { Send, Widget } from "./widget";

export interface FigureWidget extends Widget {
  draw(update: FigureUpdate, pixels: Uint8Array<ArrayBuffer> | undefined): void;
}

export function figure(send: Send): FigureWidget {
  const [title, caption, content, canvas] = [make("span", "heading"), make("figcaption"), make("div", "content"), make("canvas")];
  const svg = makeSvg("svg", { role: "img" });
  const sheet = make("div", "sheet", canvas, svg);
  const observer = new ResizeObserver(() => sheet.clientWidth > 0 && send({ phase: "resize", x: sheet.clientWidth, y: sheet.clientHeight }));
  observer.observe(sheet);

  const phases = { pointerdown: "press", pointermove: "move", pointerup: "lift", pointerleave: "leave", pointercancel: "leave" } as const;
  for (const [type, phase] of Object.entries(phases)) {
    sheet.addEventListener(type as keyof typeof phases, (event) => {
      if (phase === "press" && event.button !== 0) return;
      if (phase === "press") sheet.setPointerCapture(event.pointerId);
      const box = sheet.getBoundingClientRect();
      const scale = sheet.clientWidth / box.width; // slides are often scaled
      send({ phase, x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale }, phase === "move");
    });
  }

  return {
    element: make("figure", "", make("div", "bar", title, content), sheet, caption),
    content,
    close: () => observer.disconnect(),
    update(control) {
      setText(title, control.label);
      setText(caption, control.text);
      svg.ariaLabel = control.label ?? "";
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
