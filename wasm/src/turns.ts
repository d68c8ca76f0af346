/** Milliseconds. A page that is hidden has no frames. */
const longestWait = 100;

let latest: Promise<void> = Promise.resolve();

/** Resolves in a frame that no other caller has, so that heavy layouts never add up to one long task. */
export function ownTurn(): Promise<void> {
  latest = latest.then(() => document.hidden ? undefined : new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, longestWait);
  }));
  return latest;
}
