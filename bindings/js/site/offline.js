// The service worker. scripts/build-web fills in the files and their checksum, so that a new
// release is a new worker with a cache of its own.
const FILES = '@FILES@'.split(' ');
const PREFIX = `shesh ${location.pathname} `; // other sites may share the host
const CACHE = `${PREFIX}@CHECKSUM@`;

/**
 * Only the content and its type are kept. A browser opens no page from a response that was
 * redirected, and one with a Vary header would not match the page's own requests.
 * @type {(cache: Cache, file: string) => Promise<void>}
 */
async function keep(cache, file) {
  if (await cache.match(file)) return; // from an attempt that failed on another file
  const response = await fetch(file, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${file} could not be downloaded`);
  await cache.put(file, new Response(await response.blob(), { headers: { 'Content-Type': response.headers.get('Content-Type') ?? '' } }));
}

self.addEventListener('install', (/** @type {any} */ event) => {
  event.waitUntil((async () => {
    const cache = await caches.open(CACHE);
    const downloads = ['./', ...FILES].map((file) => keep(cache, file));
    await Promise.allSettled(downloads); // one failure does not cut the others short
    await Promise.all(downloads);
  })());
});

self.addEventListener('activate', (/** @type {any} */ event) => {
  event.waitUntil((async () => {
    for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
    await /** @type {any} */ (self).clients.claim();
  })());
});

self.addEventListener('fetch', (/** @type {any} */ event) => {
  const kept = caches.match(event.request, { cacheName: CACHE, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
