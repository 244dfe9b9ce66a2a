// Stores moves as Stringphone does: SQLite, WAL, FULL, and at most one commit every 4 ms.
import { DatabaseSync } from 'node:sqlite';

const INTERVAL_MS = 4;

export function open(file) {
  const db = new DatabaseSync(file);
  db.exec(`PRAGMA page_size = 1024; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 4000;
    CREATE TABLE records (room TEXT NOT NULL, number INTEGER NOT NULL, fact TEXT NOT NULL, UNIQUE (room, number))`);
  const [begin, insert, commit] = ['BEGIN', 'INSERT INTO records VALUES (?, ?, ?)', 'COMMIT'].map((sql) => db.prepare(sql));
  const waiting = [];
  setInterval(() => {
    const batch = waiting.splice(0);
    if (!batch.length) return;
    begin.run();
    for (const { row } of batch) insert.run(...row);
    commit.run();
    for (const { whenStored } of batch) whenStored();
  }, INTERVAL_MS);
  return (room, number, fact, whenStored) => waiting.push({ row: [room, number, fact], whenStored });
}
