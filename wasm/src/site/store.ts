// The work on the lab's own page, kept in IndexedDB. Each load of the page is a visit with records of
// its own, and a tab remembers its latest, so that two tabs never overwrite each other.
import { putBack } from "../kept-scene";

/** One of the scenes that core/lab's keep sends, or its notes. */
export interface Kept {
  role: string;
  /** JSON, without the table. */
  scene: string;
  hasTable: boolean;
  /** CSV, unless it is unchanged. */
  table: Uint8Array<ArrayBuffer> | undefined;
}

const name = "downhill";
const roles = ["open", "left", "replaced", "notes"];
/** How many visits are kept, besides those of open tabs. */
const mostVisits = 10;

const visit = `${name} ${Date.now()} ${Math.random()}`;
const recordsOf = (id: string) => IDBKeyRange.bound([id], [id, []]);
export const tabKeyAt = (page: string) => `${name} ${page}`;
const tabKey = tabKeyAt(location.pathname);

function answer<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
}

export class Store {
  readonly #database: IDBDatabase;
  readonly #earlier = sessionStorage.getItem(tabKey);
  #isTidy = false;

  private constructor(database: IDBDatabase) {
    this.#database = database;
  }

  /** Rejects if storage is blocked. */
  static async open(): Promise<Store> {
    const opening = indexedDB.open(name, 1);
    opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore(name));
    const store = new Store(await answer(opening));
    navigator.locks?.request(visit, () => new Promise(() => {})).catch(() => {}); // marks this visit as open
    return store;
  }

  #records(mode: IDBTransactionMode): IDBObjectStore {
    return this.#database.transaction(name, mode).objectStore(name);
  }

  /** What this tab last held, as each role and its scene's JSON. */
  async earlier(): Promise<[string, string][]> {
    const id = this.#earlier;
    if (!id) return [];
    const found = await Promise.all(roles.map(async (role): Promise<[string, string][]> => {
      const [scene, table] = await answer<[string?, Uint8Array?]>(this.#records("readonly").getAll(IDBKeyRange.bound([id, role], [id, role, []])) as IDBRequest);
      if (!scene || !table) return scene ? [[role, scene]] : [];
      const whole = JSON.parse(scene) as object;
      putBack(whole, new TextDecoder().decode(table));
      return [[role, JSON.stringify(whole)]];
    }));
    return found.flat();
  }

  async keep({ role, scene, hasTable, table }: Kept): Promise<void> {
    const records = this.#records("readwrite");
    records.put(scene, [visit, role]);
    if (table) records.put(table, [visit, role, "table"]);
    else if (!hasTable) records.delete([visit, role, "table"]);
    records.transaction.commit(); // or a reload just now would abort it
    await new Promise((resolve, reject) => {
      records.transaction.addEventListener("complete", resolve);
      records.transaction.addEventListener("abort", () => reject(records.transaction.error));
    });
    // The open scene comes last, so with it this visit holds all that the earlier one did.
    if (role === "open" && !this.#isTidy) await this.#takeOver();
  }

  async #takeOver(): Promise<void> {
    this.#isTidy = true;
    sessionStorage.setItem(tabKey, visit);
    const open = (await navigator.locks?.query())?.held?.map((lock) => lock.name) ?? [];
    const keys = (await answer(this.#records("readonly").getAllKeys())) as [string][];
    const ended = [...new Set(keys.map(([id]) => id))].filter((id) => id !== visit && !open.includes(id));
    const wanted = ended.filter((id) => id !== this.#earlier).slice(-mostVisits);
    for (const id of ended) if (!wanted.includes(id)) this.#records("readwrite").delete(recordsOf(id));
  }
}
