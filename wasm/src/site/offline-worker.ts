// The service worker. It holds one whole release, and serves nothing of any other. See docs/site.md.

/** The SHA-256 of each file of the release, by its path in the site. The build fills it in. */
declare const FILES: Record<string, string>;

// TypeScript cannot have the types of pages and of service workers in one program.
export interface WorkerEvent extends Event {
  request: Request;
  clientId: string;
  ports: MessagePort[];
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const registration: ServiceWorkerRegistration;
declare const clients: { claim(): Promise<void>; matchAll(options?: object): Promise<{ id: string; url: string }[]> };
declare function skipWaiting(): Promise<void>;
const on = (type: string, handle: (event: WorkerEvent) => void) => addEventListener(type, handle as EventListener);

const { scope } = registration;
const store = () => caches.open(`downhill ${scope}`);
/** Releases share a store, and with it the files that have not changed. */
const keyOf = (path: string) => `${scope}${path}?${encodeURIComponent(FILES[path] ?? "")}`;

async function get(path: string): Promise<Response> {
  const kept = await (await store()).match(keyOf(path));
  if (kept) return kept;
  const verified = (cache: RequestCache) => fetch(scope + path, { cache, integrity: `sha256-${FILES[path]}` });
  const fetched = await verified("no-cache").catch(() => verified("reload"));
  // A copy, since a page cannot be opened from a response that was redirected.
  const copy = new Response(fetched.body, { headers: fetched.headers });
  await (await store()).put(keyOf(path), copy.clone());
  return copy;
}

// One file that is missing or wrong, as in the middle of an upload, fails the whole installation.
on("install", (event) => event.waitUntil((async () => {
  for (const path of Object.keys(FILES)) await (await get(path)).body?.cancel();
})()));

on("activate", (event) => event.waitUntil((async () => {
  const [cache, wanted] = [await store(), new Set(Object.keys(FILES).map(keyOf))];
  for (const key of await cache.keys()) if (!wanted.has(key.url) && !registration.installing && !registration.waiting) await cache.delete(key);
  await clients.claim();
})()));

// A page asks a waiting release to take over, which it may only if no other page is using the old one.
on("message", (event) => event.waitUntil((async () => {
  const pages = (await clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => url.startsWith(scope));
  if (pages.length <= 1) await skipWaiting();
  event.ports[0]?.postMessage(pages.length <= 1);
})()));

/** A page outside the site has its scripts from the host, so its web worker must come from there too. */
async function answer({ request, clientId }: WorkerEvent, path: string): Promise<Response> {
  const isGuest = request.destination === "worker" && !(await clients.matchAll()).some(({ id }) => id === clientId);
  return isGuest ? fetch(request) : get(path);
}

on("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (event.request.method !== "GET" || !address.startsWith(scope) || event.request.url.includes("?release=")) return; // see release.ts
  const asked = address.slice(scope.length);
  const path = [asked, `${asked}index.html`, `${asked}.html`].find((candidate) => Object.hasOwn(FILES, candidate));
  if (path) event.respondWith(answer(event, path));
  else if (Object.hasOwn(FILES, `${asked}/index.html`)) event.respondWith(Promise.resolve(Response.redirect(event.request.url.replace(address, `${address}/`))));
});
