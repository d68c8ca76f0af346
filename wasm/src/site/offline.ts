// The page's side of offline use: it installs the service worker, and moves to a new release.
import { make } from "../dom";
import { said } from "./translate";

const script = new URL("../offline.js", import.meta.url);

/** Reports whether the release has agreed to take over. */
function invite(release: ServiceWorker | null): Promise<boolean> {
  const { port1, port2 } = new MessageChannel();
  release?.postMessage(null, [port2]);
  port1.start();
  return new Promise((resolve) => port1.addEventListener("message", ({ data }) => resolve(data as boolean)));
}

function announce(registration: ServiceWorkerRegistration): void {
  const reload = said("button", "Reload");
  const notice = Object.assign(make("p", "update", said("span", "A new release is ready."), reload), { role: "status" });
  reload.addEventListener("click", async () => {
    if (!(await invite(registration.waiting))) notice.firstChild?.replaceWith(said("span", "Close your other Downhill tabs first."));
  });
  document.querySelector(".update")?.remove();
  document.body.append(notice);
}

/** The first installation must not take the line from what the reader is waiting for. */
async function afterLoading(): Promise<void> {
  const isLoading = () => (document.querySelector("downhill-lab")?.shadowRoot ?? document).querySelector('progress, [data-state="loading"]');
  for (let seconds = 0; seconds === 0 || (seconds < 20 && isLoading()); seconds++) await new Promise((resolve) => setTimeout(resolve, 1000));
}

export async function workOffline(): Promise<void> {
  const workers = navigator.serviceWorker;
  const hasRelease = workers.controller !== null;
  if (hasRelease) workers.addEventListener("controllerchange", () => location.reload());
  else if ((navigator as { connection?: { saveData?: boolean } }).connection?.saveData) return;
  else await afterLoading();

  const registration = await workers.register(script, { updateViaCache: "none" });
  const follow = (release: ServiceWorker | null) => release?.addEventListener("statechange", () => registration.waiting && registration.active && announce(registration));
  registration.addEventListener("updatefound", () => follow(registration.installing));
  follow(registration.installing);
  // Nothing is lost by reloading a page that has only just opened.
  if (hasRelease && registration.waiting && !(await invite(registration.waiting))) announce(registration);
  if (!hasRelease) return;
  await registration.update().catch(async () => {
    // If the site has been taken down, its address must be free for whatever is there now.
    if ([404, 410].includes((await fetch(script, { cache: "no-store" })).status)) await Promise.all([registration.unregister(), caches.delete(`downhill ${registration.scope}`)]);
  });
}
