// Runs in the real page. It reads the datagrams on both paths, and turns the worm by key as a player would.
{
  const seen = { arrivals: new Map(), meant: new Map(), applied: new Map(), way: '' };
  /** @param {ArrayBuffer} datagram */
  const read = (datagram) => JSON.parse(new TextDecoder().decode(datagram).match(/latest=\d+ \|(.*)/)?.[1] ?? '{}');
  let lastTick = 0;

  for (const [kind, way] of /** @type {[any, string][]} */ ([[WebSocket, 'WebSocket'], [RTCDataChannel, 'data channel']])) {
    const send = kind.prototype.send;
    kind.prototype.send = function (/** @type {ArrayBuffer} */ datagram) {
      const { type, match, inputs } = read(datagram);
      if (type === 'steer') for (const [tick, input] of inputs ?? []) seen.meant.set(`${match} ${tick}`, input);
      // The room is opened with one seat and no walls. Without `reports` it never pauses, as one for three or more.
      const text = new TextDecoder().decode(datagram);
      send.call(this, text.includes('"type":"open"') ? text.replace('"reports"', '""').replace(/}\n$/, ',"seats":1,"options":{"walls":false}}') : datagram);
    };
    kind.prototype.addEventListener = function (/** @type {string} */ name, /** @type {EventListener} */ listener) {
      this.onmessage = (/** @type {MessageEvent} */ { data }) => {
        const { type, match, tick, inputs } = read(data);
        if (type !== 'ticks') return;
        for (const [at, , input] of inputs ?? []) seen.applied.set(`${match} ${at}`, input);
        while (lastTick < tick) seen.arrivals.set(++lastTick, performance.now());
        seen.way = way;
      };
      EventTarget.prototype.addEventListener.call(this, name, listener);
    };
  }

  /** Two steps right and one up wind round a field with no walls, and never meet the worm's own tail. */
  function turn(count = 0) {
    const key = { code: count % 2 ? 'ArrowUp' : 'ArrowRight', bubbles: true };
    for (const type of ['keydown', 'keyup']) document.body.dispatchEvent(new KeyboardEvent(type, key));
    setTimeout(turn, count % 2 ? 270 : 430, count + 1);
  }

  /** A tick is late by how much longer it took than the quickest of them. */
  function report() {
    const delays = [...seen.arrivals].map(([tick, at]) => at - 100 * tick).sort((a, b) => a - b);
    const late = delays.map((delay) => delay - delays[0]);
    const turns = [...seen.meant].filter(([key]) => Number(key.split(' ')[1]) < lastTick - 10);
    const landed = turns.filter(([key, input]) => seen.applied.get(key) === input).length;
    const times = [...seen.arrivals.values()];
    const gap = Math.max(...times.slice(1).map((at, index) => at - times[index]));
    return { way: seen.way, ticks: late.length, late: late.filter((ms) => ms > 150).length, p99: late[Math.floor(late.length * 0.99)], gap, turns: turns.length, landed };
  }

  Object.assign(window, { seen, turn, report });
}
