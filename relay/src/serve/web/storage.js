// All games share one origin, so each match and player gets a prefix in its storage. That prevents accidents. It is
// no wall between two installed games.
(() => {
  const KEPT_MS = 60 * 24 * 3600 * 1000;
  /** @type {string} */
  let prefix;
  /** @type {[Storage, Storage, IDBFactory]} */
  let real;
  try {
    // A frame within a game has no name of ours, and its parent does.
    prefix = `${JSON.parse(parent === top ? window.name : parent.name).addr}:`;
    real = [localStorage, sessionStorage, indexedDB];
  } catch {
    return;
  }
  const [local, session, databases] = real;

  /** @param {Storage} storage */
  function prefixed(storage) {
    const keys = () => Object.keys(storage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    const api = {
      get length() {
        return keys().length;
      },
      key: (/** @type {number} */ index) => keys()[index] ?? null,
      getItem: (/** @type {string} */ key) => storage.getItem(prefix + key),
      setItem: (/** @type {string} */ key, /** @type {string} */ value) => storage.setItem(prefix + key, value),
      removeItem: (/** @type {string} */ key) => storage.removeItem(prefix + key),
      clear: () => keys().forEach((key) => api.removeItem(key)),
    };
    const item = (/** @type {string | symbol} */ key) => api.getItem(String(key)) ?? undefined;
    return new Proxy(Object.create(Storage.prototype), {
      get: (_, key) => (key in api ? Reflect.get(api, key) : item(key)),
      set: (_, key, value) => (api.setItem(String(key), value), true),
      has: (_, key) => key in api || item(key) !== undefined,
      deleteProperty: (_, key) => (api.removeItem(String(key)), true),
      ownKeys: keys,
      getOwnPropertyDescriptor: (_, key) => (item(key) === undefined ? undefined : { value: item(key), enumerable: true, configurable: true, writable: true }),
    });
  }

  Object.defineProperties(window, { localStorage: { value: prefixed(local) }, sessionStorage: { value: prefixed(session) } });
  // These two cannot be given a prefix, and the standard promises neither.
  Object.defineProperty(document, 'cookie', { get: () => '', set() {} });
  Object.defineProperty(window, 'caches', { value: undefined });
  // The event would tell of another match's keys.
  addEventListener('storage', (event) => event.stopImmediatePropagation());
  const [open, erase, list] = [databases.open.bind(databases), databases.deleteDatabase.bind(databases), databases.databases?.bind(databases)];
  databases.open = (name, version) => open(prefix + name, version);
  databases.deleteDatabase = (name) => erase(prefix + name);
  databases.databases = async () => (await list()).flatMap(({ name, version }) => (name?.startsWith(prefix) ? [{ name: name.slice(prefix.length), version }] : []));

  // Matches that have long been over must not fill the origin's quota.
  for (const mark of Object.keys(local).filter((key) => key.startsWith('used ') && key !== `used ${prefix}` && Number(local[key]) < Date.now() - KEPT_MS)) {
    const isOld = (/** @type {string=} */ name) => name?.startsWith(mark.slice('used '.length));
    [...Object.keys(local).filter(isOld), mark].forEach((key) => local.removeItem(key));
    list?.().then((all) => all.forEach(({ name = '' }) => isOld(name) && erase(name)));
  }
  local.setItem(`used ${prefix}`, String(Date.now()));
})();
