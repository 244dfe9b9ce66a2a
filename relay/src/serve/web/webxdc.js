// The first script of every page of a web game. It gives the game `webxdc` and `stringphone`, and passes their
// calls to the room's page as messages. clients/stringphone.d.ts describes both objects.
(() => {
  /** @typedef {{ addr: string, name: string, seed: number, seat: number | null, players: { name: string, addr: string }[], maxSize: number, interval: number }} Setup */
  /** @type {Setup} The page puts this into the frame's name, so it is there at once and outlasts a link to another file. */
  let setup;
  try {
    setup = JSON.parse(window.name);
  } catch {
    return;
  }
  /** @type {(message: object, file?: Blob) => void} */
  const tell = (message, file) => parent.postMessage([JSON.stringify(message), file], '*');
  const warn = (/** @type {unknown} */ error) => tell({ type: 'error', text: String(error).slice(0, 500) });

  /** The player is told too, since few games expect a refusal. @param {string} text @returns {never} */
  function refuse(text) {
    tell({ type: 'refuse', text });
    throw new Error(text);
  }

  /** @type {{ callback: (update: object) => void, after: number, caughtUp: () => void, until?: number } | undefined} */
  let listener;
  /** @type {{ callback?: (data: Uint8Array) => void } | undefined} */
  let channel;

  /** @param {{ first: number, last: number, updates: string[] }} news */
  function deliver({ first, last, updates }) {
    const own = listener;
    // Updates that were on their way to an earlier listener may not follow on.
    if (!own || first !== own.after + 1) return;
    own.until ??= last;
    for (const text of updates) {
      if (own !== listener) return;
      own.after += 1;
      try {
        own.callback({ ...JSON.parse(text), serial: own.after, max_serial: last });
      } catch (error) {
        reportError(error);
      }
    }
    if (own.after >= own.until) own.caughtUp();
  }

  const webxdc = {
    selfAddr: setup.addr,
    selfName: setup.name,
    sendUpdateInterval: setup.interval,
    sendUpdateMaxSize: setup.maxSize,

    /** @param {{ payload: unknown, info?: unknown, summary?: unknown }} update */
    sendUpdate(update) {
      if (update?.payload === undefined) throw new TypeError('An update needs a payload.');
      const text = JSON.stringify(update);
      if (new TextEncoder().encode(text).length > setup.maxSize) refuse(`The game tried to send an update of over ${setup.maxSize} bytes.`);
      const note = (/** @type {unknown} */ words) => (words == null ? undefined : String(words).replace(/\p{Cs}/gu, ''));
      tell({ type: 'update', text, info: note(update.info), summary: note(update.summary) });
    },

    /** @param {(update: object) => void} callback */
    setUpdateListener(callback, serial = 0) {
      const after = Math.min(Math.max(Math.trunc(serial) || 0, 0), 2 ** 31);
      tell({ type: 'listen', after });
      return new Promise((resolve) => (listener = { callback, after, caughtUp: () => resolve(undefined) }));
    },

    joinRealtimeChannel() {
      if (channel) throw new Error('Leave the realtime channel before joining it again.');
      /** @type {{ callback?: (data: Uint8Array) => void }} */
      const own = {};
      channel = own;
      const check = () => {
        if (channel !== own) throw new Error('This realtime channel has been left.');
      };
      tell({ type: 'realtime', joined: true });
      return {
        setListener(/** @type {(data: Uint8Array) => void} */ callback) {
          check();
          own.callback = callback;
        },
        send(/** @type {Uint8Array} */ data) {
          check();
          if (!(data instanceof Uint8Array)) throw new TypeError('The realtime channel takes a Uint8Array.');
          if (data.length > setup.maxSize) refuse(`The game tried to send over ${setup.maxSize} bytes at once.`);
          parent.postMessage(data.slice(), '*');
        },
        leave() {
          if (channel !== own) return;
          channel = undefined;
          tell({ type: 'realtime', joined: false });
        },
      };
    },

    /** @param {{ text?: string, file?: { name: string, blob?: Blob, base64?: string, plainText?: string } }} message */
    async sendToChat({ text, file }) {
      const decoded = typeof file?.base64 === 'string' ? Uint8Array.from(atob(file.base64), (letter) => letter.charCodeAt(0)) : undefined;
      const content = file?.blob ?? decoded ?? file?.plainText;
      if (file ? !file.name || content === undefined : !text) throw new TypeError('Give a text, or a file with a name and its content.');
      tell({ type: 'share', text: text ?? '', name: file?.name ?? '' }, content === undefined ? undefined : new Blob([content]));
    },

    /** @param {{ extensions?: string[], mimeTypes?: string[], multiple?: boolean }} filter */
    importFiles({ extensions = [], mimeTypes = [], multiple = false } = {}) {
      const input = Object.assign(document.createElement('input'), { type: 'file', multiple, accept: [...extensions, ...mimeTypes].join() });
      input.click();
      return new Promise((resolve) => ['change', 'cancel'].forEach((kind) => input.addEventListener(kind, () => resolve([...(input.files ?? [])]))));
    },
  };

  const stringphone = Object.assign(new EventTarget(), {
    seat: setup.seat,
    players: setup.players,
    seed: setup.seed,

    /** @param {{ winners?: number[], places?: number[] }} result */
    finish({ winners, places }) {
      const seats = stringphone.players.map((_, seat) => seat);
      const ranks = places ?? (winners?.every((seat) => seats.includes(seat)) ? seats.map((seat) => (winners.includes(seat) ? 1 : 2)) : []);
      const isPlace = (/** @type {number} */ place) => Number.isInteger(place) && place >= 1 && place <= 255;
      if (ranks.length !== seats.length || !ranks.every(isPlace)) refuse("The game's result needs its winners' seats, or a place for each seat.");
      tell({ type: 'finish', places: ranks });
    },
  });

  addEventListener('message', (event) => {
    if (event.source !== parent) return;
    event.stopImmediatePropagation();
    if (event.data instanceof Uint8Array) return channel?.callback?.(event.data);
    const message = JSON.parse(event.data);
    if (message.type === 'updates') deliver(message);
    if (message.type === 'refused') {
      console.error(message.text);
      stringphone.dispatchEvent(new CustomEvent('refused', { detail: message.text }));
    }
    if (message.type === 'setup' && JSON.stringify(setup) !== JSON.stringify(message.setup)) {
      window.name = JSON.stringify((setup = message.setup));
      webxdc.selfName = setup.name;
      Object.assign(stringphone, { seat: setup.seat, players: setup.players }).dispatchEvent(new Event('players'));
    }
  });

  /** Says whether the address leads away, in which case the room asks the player. @param {string | URL} address */
  function leadsAway(address) {
    const url = new URL(address, document.baseURI);
    const isAway = /^(https?|mailto):$/.test(url.protocol) && url.origin !== origin;
    if (isAway) tell({ type: 'link', url: url.href });
    return isAway;
  }

  addEventListener('click', (event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (link && !event.defaultPrevented && leadsAway(link.href)) event.preventDefault();
  });
  window.open = (address = '') => (leadsAway(address), null);
  addEventListener('error', (event) => warn(event.message ? `${event.message} (${event.filename.split('/').pop()}:${event.lineno})` : `Cannot load ${Reflect.get(event.target ?? {}, 'src') ?? Reflect.get(event.target ?? {}, 'href')}`), true);
  addEventListener('unhandledrejection', (event) => warn(event.reason));

  Object.assign(window, { webxdc, stringphone });
  tell({ type: 'hello' });
})();
