// The service worker. scripts/build-web fills in the files and their checksum, so that a new
// release is a new worker with a cache of its own.
const FILES = '@FILES@'.split(' ');
const PREFIX = `shesh ${location.pathname} `; // other sites may share the host
const CACHE = `${PREFIX}@CHECKSUM@`;

self.addEventListener('install', (/** @type {any} */ event) => {
  const fresh = ['./', ...FILES].map((file) => new Request(file, { cache: 'no-cache' }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(fresh)));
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
