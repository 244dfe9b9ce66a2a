// The service worker. It keeps one release of the page, which then opens at once, whatever the network does.

/** @type {{ id: string, files: string[] }} The relay writes the real one here. */
const RELEASE = { id: '', files: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FAMILY = `stringphone ${worker.registration.scope} `;
const CACHE = FAMILY + RELEASE.id;

/** Whether the relay has named another release. The page reloads then, before the next worker has all of that. */
let isStale = false;

async function install() {
  await (await caches.open(CACHE)).addAll(RELEASE.files);
  await worker.skipWaiting();
}

async function takeOver() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const path = request.url.slice(worker.registration.scope.length).split(/[?#]/)[0];
  const isPage = ['', 'index.html'].includes(path);
  const kept = await caches.match(isPage ? `${RELEASE.id}/index.html` : request, { cacheName: CACHE, ignoreVary: true });
  if (kept) return isPage && isStale ? fetch(request).catch(() => kept) : kept;
  const response = await fetch(request);
  // A game's own files are kept once it has asked for them.
  if (path.startsWith('assets/') && response.status === 200) await (await caches.open(CACHE)).put(request, response.clone()).catch(() => {});
  if (path === 'site.json' && response.ok) isStale = (await response.clone().json()).release !== RELEASE.id;
  return response;
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(takeOver()));
worker.addEventListener('fetch', (event) => event.respondWith(answer(event.request)));
