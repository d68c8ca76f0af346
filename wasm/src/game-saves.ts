const key = "downhill-progress";

function orFalse<T>(use: () => T): T | false {
  try {
    return use();
  } catch {
    return false;
  }
}

/** The game's place in local storage. Each function gives false where that is blocked or full. */
export const gameSaves = {
  read: () => orFalse(() => localStorage.getItem(key)),
  write: (save: string) => orFalse(() => (localStorage.setItem(key, save), true)),
  /** Copies the save to a key that is free, and returns that. */
  setAside: () => orFalse(() => {
    let number = 1;
    while (localStorage.getItem(`${key}-damaged-${number}`) !== null) number++;
    localStorage.setItem(`${key}-damaged-${number}`, localStorage.getItem(key) ?? "");
    return `${key}-damaged-${number}`;
  }),
};
