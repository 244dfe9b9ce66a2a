// The service worker. It keeps one release of the page, for when there is no network.

/** @type {{ id: string, files: string[] }} The relay's build writes the real one here. */
const RELEASE = { id: '', files: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FAMILY = `stringphone ${worker.registration.scope} `;
const CACHE = FAMILY + RELEASE.id;
/** After this long with no answer from the network, the cached copy is used. */
const NETWORK_TIMEOUT_MS = 4000;

/** A first visitor fetches these only after a first move. @param {string} file */
const isOptional = (file) => /^stringphone-(?!page)|-bots|\.png$/.test(file);
/** The full edition does all that the editions for single games do. @param {string} file */
const isNeeded = (file) => !/^stringphone-(?!page|full|bots)/.test(file);

/** @param {string[]} files */
async function keep(files) {
  const cache = await caches.open(CACHE);
  await Promise.all(files.filter(isNeeded).map(async (file) => (await cache.match(file)) ?? cache.add(file)));
}

const olderReleases = async () => (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);

async function install() {
  const isFirstVisit = (await olderReleases()).length === 0;
  await keep(RELEASE.files.filter((file) => !isFirstVisit || !isOptional(file)));
  await worker.skipWaiting();
}

async function takeOver() {
  await Promise.all((await olderReleases()).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The network comes first, so a new release shows at once. @param {Request} request */
async function answer(request) {
  const fetched = fetch(request);
  const settled = fetched.catch(() => undefined);
  const kept = await caches.match(request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  if (!kept) return fetched;
  /** @type {Promise<undefined>} */
  const tooLate = new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS));
  const fresh = await Promise.race([settled, tooLate]);
  return fresh?.ok ? fresh : kept;
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(takeOver()));
// The page sends a message when it wants the optional files cached too.
worker.addEventListener('message', (event) => event.waitUntil(keep(RELEASE.files)));
worker.addEventListener('fetch', (event) => event.respondWith(answer(event.request)));
