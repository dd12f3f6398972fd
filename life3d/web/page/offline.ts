// The service worker, which keeps one whole version of the site for visits with no network.
declare const SITE: { version: string; parts: string[] }; // site.py writes it above this script

const worker = self as unknown as ServiceWorkerGlobalScope;
const PREFIX = `life3d ${worker.registration.scope} `;
const CACHE = PREFIX + SITE.version;
const INDEX = new URL("index.html", location.href).href;
const PATIENCE = 3000; // milliseconds, after which a network counts as absent

worker.addEventListener("install", (event) => event.waitUntil(keepSite()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if (url === INDEX || url === worker.registration.scope) event.respondWith(latestIndex(url));
  else if (SITE.parts.some((part) => url.endsWith(part))) event.respondWith(part(url));
});

async function keepSite() {
  const index = await fetch(`${worker.registration.scope}index.html`, { cache: "no-cache" });
  const text = await index.text();
  if (!SITE.parts.every((part) => text.includes(part)))
    throw new Error("The site is being updated.");
  const cache = await caches.open(CACHE);
  for (const url of SITE.parts) {
    const response = (await caches.match(url)) ?? (await fetch(url));
    if (!(await isWhole(url, response.clone()))) throw new Error("The site is being updated.");
    await cache.put(url, response);
  }
  await cache.put(INDEX, new Response(text, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

/** A part's name holds the beginning of its SHA-256. */
async function isWhole(url: string, response: Response) {
  const digest = await crypto.subtle.digest("SHA-256", await response.arrayBuffer());
  const bytes = [...new Uint8Array(digest, 0, 6)];
  return url.includes(bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""));
}

async function dropOtherVersions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

/** The network comes first, so that a teacher's new lesson is there at once. */
async function latestIndex(url: string) {
  const options = {
    cache: "no-cache",
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE),
  } as const;
  const response = await fetch(url, options)
    .then(async (answer) => (await answer.clone().arrayBuffer()) && answer)
    .catch(() => Response.error());
  if (response.ok || response.type === "opaqueredirect") return response;
  return (await caches.match(INDEX, { cacheName: CACHE })) ?? response;
}

async function part(url: string) {
  return (await caches.match(url, { cacheName: CACHE })) ?? fetch(url);
}
