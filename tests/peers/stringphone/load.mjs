// A guest that speaks as the page does: lazy acks, heartbeats, resends, and its own copy of the rules.
import WebSocket from 'ws';
import { emptyBoard, landing, outcome } from '../rules.mjs';

const LAZY_ACK_MS = 1200, HEARTBEAT_MS = 3000, RESEND_MS = 400;

class Link {
  #id; #sent = 0; #ack = 0; #unacked = []; #pieces = ''; #owedSince; #heardAt; #sentAt;

  constructor(url, first, onMessage, onError) {
    this.socket = new WebSocket(url).on('error', onError).on('close', onError);
    this.socket.on('open', () => this.socket.send('stringphone/1 hello\n'));
    this.socket.on('message', (frame) => {
      const [, kind, header, body] = /^\S+ (\w+) ([^|\n]*)(?:\|(.*))?\n$/s.exec(frame.toString());
      const field = (name) => header.split(`${name}=`)[1]?.split(' ')[0];
      this.#heardAt = performance.now();
      if (kind === 'data') return this.#receive(field, body, onMessage);
      if (kind !== 'welcome') return onError();
      this.#id = field('link');
      this.send(first);
      setInterval(() => this.#keepAlive(), RESEND_MS);
    });
  }

  // With no message it is a heartbeat.
  send(message) {
    const piece = ` seq=${++this.#sent}${message ? ` |${JSON.stringify(message)}` : ''}`;
    this.#unacked.push(piece);
    this.#transmit(piece);
  }

  #receive(field, body, onMessage) {
    this.#unacked.splice(0, field('ack') - (this.#sent - this.#unacked.length));
    if (!field('seq')) return;
    if (Number(field('seq')) !== this.#ack + 1) return this.#transmit('');
    this.#ack++;
    this.#owedSince ??= performance.now();
    this.#pieces += body ?? '';
    if (body === undefined || field('more')) return this.#transmit('');
    const message = JSON.parse(this.#pieces);
    this.#pieces = '';
    onMessage(message);
  }

  #transmit(piece) {
    this.#sentAt = performance.now();
    const held = Math.floor(this.#sentAt - (this.#owedSince ?? this.#sentAt));
    this.#owedSince = undefined;
    this.socket.send(`stringphone/1 data link=${this.#id} ack=${this.#ack} held=${held}${piece}\n`);
  }

  #keepAlive() {
    const now = performance.now();
    if (this.#unacked.length) {
      if (now - this.#sentAt >= RESEND_MS) this.#transmit(this.#unacked[0]);
    } else if (now - this.#heardAt >= HEARTBEAT_MS) this.send();
    else if (now - this.#owedSince >= LAZY_ACK_MS) this.#transmit('');
  }
}

const isMove = ({ op, path }) => op === 'add' && path.startsWith('/match/position/moves/');

function enter(url, entry, onState, onError) {
  const state = { board: emptyBoard(), ply: 0, result: '' };
  const apply = (move) => {
    const cell = landing(state.board, move - 1);
    state.board[cell] = (state.ply % 2) + 1;
    state.result = outcome(state.board, cell, ++state.ply);
    onState(state);
  };
  return new Promise((resolve) => {
    let id = 0;
    const play = (column) => link.send({ type: 'move', id: ++id, match: 1, ply: state.ply, move: `${column + 1}` });
    const link = new Link(url, { ...entry, rules: ['connect4'], features: ['patches'] }, (message) => {
      if (message.type === 'welcome') resolve({ room: message.room, play });
      else if (message.type === 'moved') apply(message.move);
      else if (message.type === 'snapshot') message.match.position.moves.slice(state.ply).forEach(apply);
      else if (message.type === 'patch') message.patch.filter(isMove).forEach(({ value }) => apply(value));
      else if (message.error) onError();
    }, onError);
  });
}

export async function openRoom(host, onState, onError) {
  const first = await enter(`ws://${host}/ws`, { type: 'open', game: 'connect4' }, (state) => onState(0, state), onError);
  const { room } = first;
  const second = await enter(`ws://${host}/ws?room=${room}`, { type: 'join', room }, (state) => onState(1, state), onError);
  return [first.play, second.play];
}
