// Runs the servers in turn at 1,000 rooms, three times over, and prints medians and ratios to the
// Colyseus that stores its moves. With arguments, it runs only those beside that one.
import { spawnSync } from 'node:child_process';

const ROUNDS = 3;
const COLUMNS = {
  server_cpu_us_per_move: 'CPU µs a move',
  rss_kb_per_player: 'KB a player',
  p50_ms: 'p50 ms',
  p99_ms: 'p99 ms',
  rss_idle_mb: 'Idle MB',
  wire_bytes_per_move: 'Bytes a move',
};

const named = process.argv.slice(2);
const peers = ['colyseus-sqlite', ...(named.length ? named : ['stringphone-sqlite', 'stringphone', 'colyseus', 'boardgameio', 'ws'])];
const total = ROUNDS * peers.length;
const runs = Array.from({ length: total }, (_, done) => {
  const peer = peers[done % peers.length];
  console.error(`[${'#'.repeat(done).padEnd(total, '.')}] ${peer}, about ${Math.ceil((total - done) * 0.8)} min left`);
  const { stdout, status } = spawnSync(process.execPath, ['bench.mjs', peer, '--rooms', '1000'], {
    cwd: import.meta.dirname, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.stderr.write(stdout);
  if (status !== 0) throw new Error(`${peer} failed`);
  return JSON.parse(stdout);
});

const median = (peer, key) => runs.filter((run) => run.peer === peer).map((run) => run[key]).sort((a, b) => a - b)[ROUNDS >> 1];
const row = (cells) => console.log(`| ${cells.join(' | ')} |`);
row(['Server', ...Object.values(COLUMNS)]);
row(['---', ...Object.keys(COLUMNS).map(() => '--:')]);
for (const peer of peers) {
  row([peer, ...Object.keys(COLUMNS).map((key) => `${median(peer, key)} (${(median(peer, key) / median(peers[0], key)).toFixed(2)})`)]);
}
