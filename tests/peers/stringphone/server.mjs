// The release binary, as `./dev package` leaves it.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';

const TARGET = `${import.meta.dirname}/../../../target`;
const BINARY = `${TARGET}/release/stringphone`;

export const version = () => execFileSync(BINARY, ['--version'], { encoding: 'utf8' }).trim().split(' ')[1];

export function start(store) {
  if (!existsSync(BINARY)) throw new Error('there is no release build. Run ./dev package');
  // Every player comes from one address.
  const flags = '--http 127.0.0.1:0 --udp 127.0.0.1:0 --max-per-address 50000 --room-rate 50000'.split(' ');
  return spawn(BINARY, ['serve', ...flags, '--store', store === 'sqlite' ? freshFile() : 'memory'], {
    env: { RUST_LOG: 'warn' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

// Beside the build, as the system's temporary folder may be in memory.
function freshFile() {
  const folder = mkdtempSync(`${TARGET}/bench-`);
  process.on('exit', () => rmSync(folder, { recursive: true }));
  return `${folder}/rooms.sqlite`;
}
