// Figures and the landscape as files.
import { make } from "./dom";
import { saveFile } from "./sharing";

/** Pixels of a PNG for each of a figure's. */
const sharpness = 3;

function canvasOf(width: number, height: number): [HTMLCanvasElement, CanvasRenderingContext2D] {
  const canvas = Object.assign(make("canvas"), { width, height });
  return [canvas, canvas.getContext("2d") as CanvasRenderingContext2D];
}

/** Completes what figure.Document wrote. */
function withRaster(svg: string, pixels: Uint8Array<ArrayBuffer>, columns: number): string {
  const image = new ImageData(new Uint8ClampedArray(pixels), columns);
  const [canvas, context] = canvasOf(image.width, image.height);
  context.putImageData(image, 0, 0);
  return svg.replace('<image href=""', `<image href="${canvas.toDataURL()}"`);
}

async function rasterised(svg: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const [canvas, context] = canvasOf(sharpness * image.width, sharpness * image.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("no PNG")))));
}

export async function saveFigure(svg: string, pixels: Uint8Array<ArrayBuffer> | undefined, { name, columns }: { name: string; columns: number }): Promise<void> {
  const whole = pixels ? withRaster(svg, pixels, columns) : svg;
  saveFile(name, name.endsWith(".png") ? await rasterised(whole) : whole);
}

export async function saveLandscape(lab: HTMLElement, name: string): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  lab.shadowRoot?.querySelector("iframe")?.contentWindow?.postMessage({ kind: "snapshot" }, "*", [port2]);
  const png = await new Promise<Blob | null>((resolve) => {
    port1.addEventListener("message", ({ data }: MessageEvent<Blob | null>) => resolve(data));
    port1.start();
    setTimeout(() => resolve(null), 20_000);
  });
  port1.close();
  if (!png) throw new Error("no PNG");
  saveFile(name, png);
}
