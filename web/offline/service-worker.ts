// Keeps a whole version of the static site for use offline. The page itself always comes from the
// network while there is one, and it names its version's folder, so versions cannot mix.

// The build fills these in.
declare const VERSION: string;
declare const FILES: string[];

// TypeScript cannot load the page's and the service worker's types together.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const scope = self.registration.scope;
const prefix = `firefly ${scope} `; // other copies of the site may share this origin

/** Oldest first. */
async function cacheNames(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(prefix));
}

async function install(): Promise<void> {
  const page = await fetch(scope, { cache: "no-cache" });
  const html = await page.text();
  if (!html.includes(VERSION)) throw new Error("The site changed while it was being cached.");
  const cache = await caches.open(prefix + VERSION);
  await cache.addAll(FILES);
  // Last, so that a cache with a page in it is complete.
  await cache.put(scope, new Response(html, { headers: { "Content-Type": "text/html" } }));
}

/** Runs once no tab uses an older version any more. */
async function activate(): Promise<void> {
  const names = await cacheNames();
  for (const name of names.slice(0, names.indexOf(prefix + VERSION))) await caches.delete(name);
  await self.clients.claim();
}

async function cached(url: string): Promise<Response | undefined> {
  for (const cacheName of (await cacheNames()).reverse()) {
    const response = await caches.match(url, { cacheName, ignoreVary: true });
    if (response) return response;
  }
  return undefined;
}

async function servePage(request: Request): Promise<Response> {
  const fresh = await fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  const failed = fresh.type === "error" || fresh.status >= 500;
  return failed ? ((await cached(scope)) ?? fresh) : fresh;
}

async function serveAsset(request: Request): Promise<Response> {
  return (await cached(request.url)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  // `firefly edit` may later serve the same port. Its page and its API are not ours to answer.
  if (request.method !== "GET" || !url.href.startsWith(scope) || url.searchParams.has("token"))
    return;
  const name = url.pathname.slice(new URL(scope).pathname.length);
  if (name === "" || name === "index.html") event.respondWith(servePage(request));
  else if (/^[0-9a-f]{12}\//.test(name)) event.respondWith(serveAsset(request));
});
