// Opens an invite's WebSocket, says hello and joins, all while the wasm is on its way. The page's guest then
// takes the socket over, and is given the frames that have come. See frontend/src/session/socket.rs.

/** @param {string[]} rules The games whose rules the edition has. */
// oxlint-disable-next-line no-unused-vars -- edition.js calls it.
function callEarly(rules) {
  const room = /^\?room=([A-Z0-9]{6})$/.exec(location.search)?.[1];
  // Without the game's tag, the room may be on a device or in a store. A prerendered page must take no seat.
  if (!room || !document.querySelector('meta[name=game]') || Reflect.get(document, 'prerendering')) return;
  const socket = new WebSocket(new URL(`ws?room=${room}`, location.href).href.replace('http', 'ws'));
  /** @type {ArrayBuffer[]} */
  const frames = [];
  socket.binaryType = 'arraybuffer';
  socket.onopen = () => socket.send('stringphone/1 hello');
  socket.onmessage = ({ data }) => {
    const link = /^stringphone\/1 welcome (link=\w+)/.exec(new TextDecoder().decode(data))?.[1];
    if (frames.push(data) === 1 && link) join(link);
  };

  /** Only a newcomer joins here. The guest later sends the same `seq`, which the host takes for a duplicate. @param {string} link */
  function join(link) {
    const SEATS = 'stringphone.1.seats';
    if (location.hash || [sessionStorage, localStorage].some((storage) => storage.getItem(SEATS)?.includes(`${room} `))) return;
    const token = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, '0')).join('');
    sessionStorage.setItem(SEATS, `${room} ${token}\n${sessionStorage.getItem(SEATS) ?? ''}`);
    const entry = { type: 'join', room, token, name: localStorage.getItem('stringphone.1.name'), rules, features: ['clocks', 'text', 'patches'] };
    socket.send(`stringphone/1 data ${link} seq=1 |${JSON.stringify(entry)}`);
  }

  Object.assign(window, { earlyCall: [socket, frames] });
}
