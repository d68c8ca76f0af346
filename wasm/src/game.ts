// The game's page. wasm/cmd/game is the other half.
import createGo from "wasm-exec";
import { compileFrom } from "./download";
import { hasWebGL2, hideGamepads } from "./ebiten";
import { acceptFiles } from "./files";
import { type Feed, forwardInput } from "./frame-input";
import { gameSaves } from "./game-saves";
import { playSamples, soundAfterInput } from "./game-sound";
import { kernelImports } from "./kernels";
import { catalogueFor, preferredLanguage } from "./language";
import { Pacer } from "./pacer";
import { saveFile } from "./sharing";
import { inWords, say, Trouble } from "./words";

const root = document.documentElement;
const status = document.querySelector("#status") as HTMLElement;
const embedded = window !== top;
const pacer = new Pacer();
const keys = new Set(["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Escape", ..." wasdqertm+=-"]);
/** A byte more than the game takes of a file, so that a huge one is refused unread. */
const mostFileBytes = 20_000_001;

function connect(feed: Feed, open: (text: Uint8Array) => void, copied: () => void): void {
  const canvas = document.querySelector("canvas") as HTMLCanvasElement;
  Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: document.title });
  if (embedded) canvas.style.removeProperty("outline");
  const waking = <A extends unknown[]>(call: (...args: A) => void) => (...args: A) => {
    call(...args);
    pacer.wake();
  };
  forwardInput(() => !embedded, waking(feed), keys);
  if (!embedded) root.style.touchAction = "none";
  for (const type of ["resize", "gamepadconnected"]) addEventListener(type, () => pacer.wake());

  const openLink = () => location.hash.length > 1 && waking(open)(new TextEncoder().encode(location.hash));
  const openFile = async (file: File) => waking(open)(new Uint8Array(await file.slice(0, mostFileBytes).arrayBuffer()));
  addEventListener("hashchange", openLink);
  openLink();
  acceptFiles(window, (file) => void openFile(file));
  Object.assign(downhillGame, {
    pickFile() {
      const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json" });
      input.addEventListener("change", () => input.files?.[0] && void openFile(input.files[0]));
      input.click();
    },
    async copyLink(fragment: string, plea: string) {
      const link = location.origin + location.pathname + fragment;
      try {
        await navigator.clipboard.writeText(link);
        waking(copied)();
      } catch {
        prompt(plea, link);
      }
    },
  });
}

const downhillGame = {
  ...gameSaves,
  embedded,
  still: matchMedia("(prefers-reduced-motion: reduce)").matches,
  catalogue: "",
  ready: connect,
  sound: playSamples,
  saveFile,
  status: (text: string) => void (status.textContent = text),
  openInLab: (fragment: string) => void open(root.dataset["lab"] + location.search + fragment, "_blank", "noopener"),
  leave: () => location.assign(`../${location.search}`),
  drawn(idle: boolean) {
    pacer.drawn(idle);
    if (root.dataset["state"] !== "playing") root.dataset["state"] = "playing";
  },
  fail(reason: string) {
    [root.dataset["state"], status.textContent] = ["failed", reason];
  },
};

function hideForbiddenGamepads(): void {
  try {
    navigator.getGamepads();
  } catch {
    hideGamepads();
  }
}

/** Beyond two pixels to a point, a phone pays much and shows little. */
function capResolution(): void {
  const real = Object.getOwnPropertyDescriptor(window, "devicePixelRatio")?.get;
  if (real) Object.defineProperty(window, "devicePixelRatio", { get: () => Math.min(real.call(window) as number, 2) });
}

async function start(): Promise<void> {
  root.lang = preferredLanguage();
  const bar = document.querySelector("progress") as HTMLProgressElement;
  const compiling = compileFrom(new URL("./game.wasm", import.meta.url).href, (bytes) => (bar.value = bytes / (bytes + 4e6)));
  const [catalogue, program] = await Promise.all([catalogueFor(root), compiling]);
  if (!hasWebGL2()) throw new Trouble(say("The game needs WebGL2, which this browser lacks or has switched off."));
  hideForbiddenGamepads();
  capResolution();
  soundAfterInput();
  downhillGame.catalogue = JSON.stringify(catalogue);
  Object.assign(window, { downhillGame, requestAnimationFrame: pacer.requestFrame });
  const go = createGo(window);
  const instance: WebAssembly.Instance = await WebAssembly.instantiate(program, {
    ...go.importObject,
    kernels: kernelImports(() => instance.exports["mem"] as WebAssembly.Memory),
  });
  await go.run(instance);
  if (root.dataset["state"] !== "failed") throw new Trouble(say("The game has stopped. Reload the page to play on."));
}

start().catch(async (error: Error) => downhillGame.fail(inWords(Trouble.phraseOf(error), await catalogueFor(root))));
