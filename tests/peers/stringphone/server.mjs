// The release binary, as `./dev package` leaves it.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';

const BINARY = `${import.meta.dirname}/../../../target/release/stringphone`;

export const version = () => execFileSync(BINARY, ['--version'], { encoding: 'utf8' }).trim().split(' ')[1];

export function start(file) {
  if (!existsSync(BINARY)) throw new Error('there is no release build. Run ./dev package');
  // Every player comes from one address.
  const flags = '--http 127.0.0.1:0 --udp 127.0.0.1:0 --max-per-address 50000 --room-rate 50000'.split(' ');
  return spawn(BINARY, ['serve', ...flags, '--store', file ?? 'memory'], {
    env: { RUST_LOG: 'warn' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}
