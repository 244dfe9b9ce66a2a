// Opens so many bare peers from one page. Each plays Worm alone, and reports as often as the real page does.
Object.assign(window, {
  crowd: async (/** @type {number} */ count, /** @type {boolean} */ hasChannel) => {
    for (let opened = 0; opened < count; opened++) await play(hasChannel);
  },
});

/** @param {boolean} hasChannel */
async function play(hasChannel) {
  const socket = new WebSocket(`ws://${location.host}/ws`);
  socket.binaryType = 'arraybuffer';
  await new Promise((resolve) => socket.addEventListener('open', resolve));
  const connection = hasChannel ? new RTCPeerConnection() : undefined;
  const channel = connection?.createDataChannel('', { ordered: false, maxRetransmits: 0, negotiated: true, id: 0 });
  let [link, ack, latest] = ['', 0, 0];
  /** @param {string} text */
  const send = (text) => (channel?.readyState === 'open' ? channel : socket).send(text);

  /** @param {MessageEvent} event */
  function hear({ data }) {
    const text = new TextDecoder().decode(data);
    if (text.startsWith('stringphone/1 answer')) connection?.setRemoteDescription({ type: 'answer', sdp: text.slice(text.indexOf('|') + 1, -1) });
    if (text.startsWith('stringphone/1 welcome')) {
      link = `stringphone/1 data ${text.split(' ')[2].trim()}`;
      send(`${link} seq=1 |{"type":"open","game":"worm","seats":1,"options":{"walls":false},"rules":["worm"]}`);
      setInterval(() => send(`${link} ack=${ack} latest=${++latest} |{"type":"steer","match":1,"at":0}`), 300);
    }
    if (text.includes(` seq=${ack + 1}`)) ack += 1;
  }

  socket.addEventListener('message', hear);
  if (connection && channel) {
    channel.binaryType = 'arraybuffer';
    channel.addEventListener('message', hear);
    await connection.setLocalDescription();
    socket.send(`stringphone/1 offer |${connection.localDescription?.sdp}`);
    await new Promise((resolve) => channel.addEventListener('open', resolve));
  }
  send('stringphone/1 hello');
}
