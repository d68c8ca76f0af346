import { make } from "./dom";
import type { Cursor, Input } from "./view";
import type { Send } from "./widget";

const directions: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Lets keys stand in for a pointer: arrows move, Enter clicks, Space holds and lets go, N jumps to the next thing. */
export function followKeys(sheet: HTMLElement, send: Send): (cursor: Cursor | undefined) => void {
  const [mark, reading] = [make("span", "key-cursor"), make("span", "unseen")];
  let [x, y, stop, held] = [NaN, NaN, -2, false];
  let stops: number[] = [];
  Object.assign(sheet, { tabIndex: 0, role: "application" });
  [reading.ariaLive, mark.hidden] = ["polite", true];
  sheet.append(mark, reading);
  const tell = (phase: NonNullable<Input["phase"]>) => send({ phase, x, y, keyed: true });
  const moveTo = (toX = x, toY = y) => {
    [x, y] = [Math.min(Math.max(toX, 0), sheet.clientWidth), Math.min(Math.max(toY, 0), sheet.clientHeight)];
    [mark.style.left, mark.style.top, mark.hidden] = [`${x}px`, `${y}px`, false];
    tell("move");
  };
  sheet.addEventListener("focus", () => {
    if (Number.isNaN(x)) [x, y] = [sheet.clientWidth / 2, sheet.clientHeight / 2];
    if (sheet.matches(":focus-visible")) moveTo();
  });
  sheet.addEventListener("blur", () => {
    if (!mark.hidden) tell("leave");
    [held, mark.hidden] = [false, true];
  });
  sheet.addEventListener("keydown", (event) => {
    const [way, stride] = [directions[event.key], event.shiftKey ? 1 : 10];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (way) moveTo(x + way[0] * stride, y + way[1] * stride);
    else if (event.key.toLowerCase() === "n" && stops.length > 0) {
      stop = (stop + 2) % stops.length;
      moveTo(stops[stop], stops[stop + 1]);
    } else if (event.key === "Enter" || event.key === " ") {
      if (!held) tell("press");
      held = !held && event.key === " ";
      if (!held) tell("lift");
    } else return;
    event.preventDefault();
  });
  return (cursor) => {
    stops = cursor?.stops ?? [];
    if (cursor) sheet.setAttribute("aria-description", cursor.keys);
    if (reading.textContent !== (cursor?.reading ?? "")) reading.textContent = cursor?.reading ?? "";
  };
}
