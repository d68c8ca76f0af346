// The lab's own page, which opens links and survives a reload.
import { type Kept, Store } from "./store";
import { fromFragment, type LinkError } from "../link";
import { onUndoKeys, tell } from "../sharing";

const lab = document.querySelector("downhill-lab") as HTMLElement & { ready?: Promise<unknown> };
const cannotKeep = () => tell(lab, "page:cannot-keep");

/** The fragment that has been opened, and is still in the address. */
let opened: string | undefined;

async function openLink(): Promise<void> {
  const fragment = location.hash;
  try {
    const scene = await fromFragment(fragment);
    if (scene === undefined) return;
    tell(lab, "page:open-link", scene);
    opened = fragment;
  } catch (error) {
    tell(lab, `page:${(error as LinkError).reason}-link`);
  }
}

async function keep(store: Store, kept: Kept): Promise<void> {
  const fragment = opened;
  await store.keep(kept);
  // Left in the address, the link would replace later work at the next reload.
  if (kept.role === "open" && fragment === location.hash) history.replaceState(null, "", location.pathname + location.search);
}

async function restore(): Promise<Store> {
  const store = await Store.open();
  for (const [role, scene] of await store.earlier()) tell(lab, `page:restore-${role}`, scene);
  return store;
}

async function start(): Promise<void> {
  await customElements.whenDefined("downhill-lab");
  await lab.ready;
  const store = await restore().catch(cannotKeep);
  await openLink();
  if (store) lab.addEventListener("downhill-keep", (event) => void keep(store, (event as CustomEvent<Kept>).detail).catch(cannotKeep));
  tell(lab, "page:keep");
  addEventListener("hashchange", () => void openLink());
  addEventListener("keydown", (event) => onUndoKeys(lab, event));
}

start().catch(() => {}); // the lab shows why it did not open
