// Plays one drawn Connect4 game in every room, 2 moves a second, and prints one JSON line. Linux only.
// The last `seconds` of the 21-second game are timed; the moves before them warm both processes up.
import { execFileSync, spawn } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { emptyBoard, landing } from './rules.mjs';
import * as stringphone from './stringphone/server.mjs';

const GAME = [...'311601535015245602333301102245240652666444'].map(Number);
const PEERS = ['boardgameio', 'colyseus', 'colyseus-sqlite', 'ws', 'stringphone', 'stringphone-sqlite'];
const PERIOD_MS = 500, SETTLE_MS = 20_000, DRAIN_MS = 10_000, LIMIT_MS = 120_000;

const fail = (message) => { console.error(message); process.exit(1); };
const { positionals: [peer], values } = parseArgs({
  allowPositionals: true,
  options: { rooms: { type: 'string', default: '100' }, seconds: { type: 'string', default: '15' } },
});
const count = Number(values.rooms), seconds = Number(values.seconds);
const within = (n, max) => Number.isInteger(n) && n >= 1 && n <= max;
if (!PEERS.includes(peer) || !within(count, 10_000) || !within(seconds, 20)) {
  fail(`usage: node bench.mjs <${PEERS.join('|')}> --rooms <1..10000> --seconds <1..20>`);
}
const warmup = GAME.length - seconds * 2;
const finalBoard = emptyBoard();
const cells = GAME.map((column, ply) => {
  const cell = landing(finalBoard, column);
  finalBoard[cell] = (ply % 2) + 1;
  return cell;
});

// The server, in its own process. It prints its port when ready.
process.env.NODE_ENV = 'production';
const [folder, store] = peer.split('-');
// A store lies beside the build, as the system's temporary folder may be in memory.
const scratch = mkdtempSync(`${import.meta.dirname}/../../target/bench-`);
const file = store && `${scratch}/rooms.sqlite`;
const server = folder === 'stringphone'
  ? stringphone.start(file)
  : spawn(process.execPath, ['--no-warnings', `${import.meta.dirname}/${folder}/server.mjs`, file ?? ''], { stdio: ['ignore', 'pipe', 'inherit'] });
server.on('exit', () => fail('the server stopped early'));
process.on('exit', () => {
  server.kill('SIGKILL');
  rmSync(scratch, { recursive: true });
});
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => fail(signal));
setTimeout(() => fail('timed out'), LIMIT_MS);
const host = `127.0.0.1:${/(?:^|:)(\d+)\/?$/m.exec(await once(server.stdout, 'data'))[1]}`;

// Meters.
const tickUs = 1e6 / Number(execFileSync('getconf', ['CLK_TCK']));
const sockets = [];
subscribe('net.client.socket', ({ socket }) => sockets.push(socket));
function memoryKb() {
  const status = readFileSync(`/proc/${server.pid}/status`, 'utf8');
  return { rss: Number(/VmRSS:\s+(\d+)/.exec(status)[1]), anon: Number(/RssAnon:\s+(\d+)/.exec(status)[1]) };
}
function cpuUs(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').pop().split(' ');
  return (Number(fields[11]) + Number(fields[12])) * tickUs; // utime + stime, all threads
}
const sample = () => ({
  us: performance.now() * 1000,
  server: cpuUs(server.pid),
  load: cpuUs(process.pid),
  idle: cpus().reduce((sum, cpu) => sum + cpu.times.idle * 1000, 0),
  bytes: sockets.reduce((sum, socket) => sum + socket.bytesRead + socket.bytesWritten, 0),
});

// Every client library then uses `ws`, rather than one of them using Node's built-in WebSocket.
delete globalThis.WebSocket;
// openRoom(host, onState(seat, { board, ply, result }), onError) resolves to one send(column) per seat.
const { pkg, openRoom } = await import(`./${folder}/load.mjs`);
await sleep(SETTLE_MS); // V8 takes this long to hand back its start-up garbage
const idle = memoryKb();

const latencies = [], lags = [];
let errors = 0, arrived = 0, start;
const dueAt = (index, ply) => start + (ply + index / count) * PERIOD_MS;
const rooms = Array.from({ length: count }, (_, index) => ({ index, due: 0, sent: 0, seen: 0, states: [] }));

// A player moves when the move is due and it has seen the opponent's last one.
function play(room) {
  if (room.sent === room.due || room.seen < room.sent) return;
  const ply = room.sent++;
  room.sentAt = performance.now();
  if (ply >= warmup) lags.push(room.sentAt - dueAt(room.index, ply));
  room.senders[ply % 2](GAME[ply]);
}

function onState(room, seat, state) {
  room.states[seat] = state;
  const ply = room.seen;
  if (seat === ply % 2 || state.ply !== ply + 1) return; // not the opponent seeing the pending move
  if (ply >= warmup) latencies.push(performance.now() - room.sentAt);
  if (state.board[cells[ply]] !== (ply % 2) + 1) errors++;
  room.seen++;
  arrived++;
  setImmediate(play, room);
}

const waiting = rooms.values();
await Promise.all(Array.from({ length: 10 }, async () => {
  for (const room of waiting) room.senders = await openRoom(host, (seat, state) => onState(room, seat, state), () => errors++);
}));
await sleep(1000);

const total = count * GAME.length;
let before;
start = performance.now();
for (let n = 0; n < total; n++) {
  const room = rooms[n % count];
  while (performance.now() < dueAt(room.index, room.due)) await sleep(dueAt(room.index, room.due) - performance.now());
  if (n === warmup * count) before = sample();
  room.due++;
  play(room);
}
for (const end = performance.now() + DRAIN_MS; arrived < total && performance.now() < end;) await sleep(1);
const after = sample(), loaded = memoryKb();

// Every move must have arrived, and both players must hold the drawn final board.
await sleep(200);
errors += total - arrived;
for (const { states } of rooms) {
  for (const seat of [0, 1]) if (states[seat]?.result !== 'draw' || [...states[seat].board].join() !== finalBoard.join()) errors++;
}

const used = (key) => after[key] - before[key];
const round = (n, digits = 1) => Number(n?.toFixed(digits));
const quantile = (list, q) => round(list.sort((a, b) => a - b)[Math.ceil(q * list.length) - 1], 2);
console.log(JSON.stringify({
  peer,
  version: folder === 'stringphone' ? stringphone.version() : JSON.parse(readFileSync(`${import.meta.dirname}/node_modules/${pkg}/package.json`)).version,
  rooms: count,
  moves: latencies.length,
  server_cpu_us_per_move: round(used('server') / latencies.length),
  rss_idle_mb: round(idle.rss / 1024),
  rss_kb_per_player: round((loaded.rss - idle.rss) / (count * 2)),
  anon_kb_per_player: round((loaded.anon - idle.anon) / (count * 2)), // the same without file-backed pages
  p50_ms: quantile(latencies, 0.5),
  p99_ms: quantile(latencies, 0.99),
  wire_bytes_per_move: round(used('bytes') / latencies.length),
  errors,
  // Saturation shows here: a process near 100% of a core, or moves sent long after they were due.
  server_cpu_pct: round((100 * used('server')) / used('us')),
  load_cpu_pct: round((100 * used('load')) / used('us')),
  send_lag_p99_ms: quantile(lags, 0.99),
  // Noise shows here: roughly the share of a core that everything else on the machine took.
  other_cpu_pct: round(100 * (cpus().length - (used('idle') + used('server') + used('load')) / used('us'))),
}));
process.exit(errors ? 1 : 0);
