//! The embedded store.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use stringphone_shared::room::{Loaded, Record, RoomCode};

use super::backend::{Store, Sweep, in_order};
use super::file;
use super::schema::{self, PAGE_BYTES};

/// How long a write waits for another program's lock.
const BUSY_TIMEOUT: Duration = Duration::from_secs(1);

/// So that moves never wait long, one sweep deletes at most so many rooms. It also stops once it has freed so
/// many pages, which is as many as it gives back to the disk.
const EXPIRED_AT_ONCE: usize = 50;
const FREED_AT_ONCE: u32 = 256;

const FREE_PAGES: &str = "PRAGMA freelist_count";

pub struct Sqlite {
    connection: Connection,
    max_pages: u32,
    /// The search for expired rooms goes on after this code. It is `None` while a sweep only frees pages.
    swept_to: Option<String>,
    _lock: File,
}

impl Sqlite {
    pub fn open(path: &Path, max_kb: u32) -> Result<Self> {
        file::create_private(path)?;
        let (lock, mut connection) = (file::lock(path)?, Connection::open(path)?);
        connection.busy_timeout(BUSY_TIMEOUT)?;
        let version = file::check(&connection)?;
        // SQLite's scratch files hold chat too, and a container may have no other folder that can be written.
        let folder = path.canonicalize()?.with_file_name("");
        connection.pragma_update(None, "temp_store_directory", folder.to_string_lossy())?;
        // With FULL a commit returns once the disk has it. On macOS that takes `fullfsync` too.
        // Rooms are read once and the system caches the file, so SQLite's own cache can be small.
        let settings = format!(
            "PRAGMA page_size = {PAGE_BYTES}; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
            PRAGMA fullfsync = ON; PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 4000;
            PRAGMA cache_size = -512;"
        );
        (connection.execute_batch(&settings))
            .and_then(|()| schema::upgrade(&mut connection, version))
            .map_err(file::explain)?;
        let max_pages = (u64::from(max_kb) * 1024 / u64::from(PAGE_BYTES)).try_into()?;
        let mut store = Self { connection, max_pages, swept_to: Some(String::new()), _lock: lock };
        store.scrub();
        Ok(store)
    }

    /// Does the work in one transaction.
    fn write<T>(&mut self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let batch = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let outcome = work(&batch)?;
        batch.commit()?;
        Ok(outcome)
    }
}

fn count(store: &Connection, pragma: &str) -> Result<u32> {
    Ok(store.prepare_cached(pragma)?.query_row([], |row| row.get(0))?)
}

fn delete_records(store: &Connection, room: &str, from: i64) -> Result<usize> {
    Ok(store
        .prepare_cached("DELETE FROM records WHERE room = ? AND number >= ?")?
        .execute((room, from))?)
}

impl Store for Sqlite {
    fn append(&mut self, records: &[Record]) -> Result<()> {
        let max_pages = self.max_pages;
        self.write(|batch| {
            for record in records {
                let room = record.room.to_string();
                if record.is_checkpoint() {
                    let add = "INSERT OR IGNORE INTO rooms VALUES (?, unixepoch('subsec'))";
                    batch.prepare_cached(add)?.execute([&room])?;
                    let from = if record.keeps_pages() { 0 } else { i64::MIN };
                    delete_records(batch, &room, from)?;
                }
                // Pages have negative numbers, so that a checkpoint can pass them by without reading them.
                let number = i64::from(record.number) * if record.is_page() { -1 } else { 1 };
                schema::insert(batch, &room, number, &record.text())?;
            }
            // The size is judged last, so that a batch which closes a room can free a full store.
            let pages = count(batch, "PRAGMA page_count")?;
            ensure!(
                pages <= max_pages || pages - count(batch, FREE_PAGES)? <= max_pages,
                "the store is full. Raise --max-store-kb, or close some rooms"
            );
            Ok(())
        })
    }

    fn load(&mut self, room: RoomCode) -> Result<Loaded> {
        let query = "SELECT abs(number), fact FROM records WHERE room = ?";
        let mut select = self.connection.prepare_cached(query)?;
        let read = |row: &rusqlite::Row<'_>| {
            Record::from_text(room, row.get(0).ok()?, row.get_ref(1).ok()?.as_str().ok()?).ok()
        };
        match select.query_map([room.to_string()], |row| Ok(read(row)))?.collect() {
            Ok(Some(records)) => Ok(in_order(records)),
            Err(error)
                if rusqlite::Error::sqlite_error_code(&error)
                    != Some(ErrorCode::DatabaseCorrupt) =>
            {
                Err(error.into())
            }
            _ => Ok(Loaded::Damaged),
        }
    }

    fn renew_rooms(&mut self, rooms: &[(RoomCode, Duration)]) -> Result<()> {
        self.write(|batch| {
            let mut renew = batch.prepare_cached(
                "UPDATE rooms SET used = max(used, unixepoch('subsec') + ?) WHERE code = ?",
            )?;
            Ok(rooms.iter().try_for_each(|(room, time)| {
                renew.execute((time.as_secs_f64(), room.to_string())).map(drop)
            })?)
        })
    }

    fn sweep(&mut self, sweep: &Sweep) -> Result<bool> {
        let oldest = sweep.oldest.duration_since(UNIX_EPOCH).context("the clock is before 1970")?;
        let expired = (self.connection)
            .prepare_cached("SELECT code FROM rooms WHERE code > ? AND used < ? ORDER BY code")?
            .query_map((&self.swept_to, oldest.as_secs_f64()), |row| row.get(0))?
            .take(EXPIRED_AT_ONCE)
            .collect::<Result<Vec<String>, _>>()?;
        let (swept_to, free_pages) = self.write(|batch| {
            let mut swept_to = None;
            for room in expired {
                if !room.parse().is_ok_and(|room| sweep.in_memory.contains(&room)) {
                    delete_records(batch, &room, i64::MIN)?;
                    batch.prepare_cached("DELETE FROM rooms WHERE code = ?")?.execute([&room])?;
                }
                swept_to = Some(room);
                if count(batch, FREE_PAGES)? >= FREED_AT_ONCE {
                    break;
                }
            }
            batch.pragma(None, "incremental_vacuum", FREED_AT_ONCE, |_| Ok(()))?;
            Ok((swept_to, count(batch, FREE_PAGES)?))
        })?;
        self.swept_to = swept_to;
        let has_more = self.swept_to.is_some() || free_pages > 0;
        if !has_more {
            self.swept_to = Some(String::new());
            self.scrub();
        }
        Ok(has_more)
    }

    fn scrub(&mut self) {
        // A backup may be reading the log, and moves must not wait for it.
        let store = &self.connection;
        let emptied = (store.busy_timeout(Duration::ZERO))
            .and_then(|()| store.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)"));
        if let Err(error) = emptied.and(store.busy_timeout(BUSY_TIMEOUT)) {
            tracing::warn!(%error, "cannot empty the store's log");
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use stringphone_shared::Random;

    use super::*;

    fn record(room: RoomCode, number: u32, text: &str) -> Record {
        Record::from_text(room, number, text).unwrap()
    }

    fn checkpoint(room: RoomCode, number: u32, bytes: usize) -> Record {
        record(room, number, &format!(r#"{{"checkpoint":"{}"}}"#, "x".repeat(bytes)))
    }

    fn moved(room: RoomCode, number: u32) -> Record {
        record(room, number, r#"{"events":[{"moved":[0,"4"]},{"applied":[1,1]}]}"#)
    }

    fn code(random: &mut Random) -> RoomCode {
        let letter = |_| *random.pick(b"BCDFGHJKMN").unwrap() as char;
        (0..6).map(letter).collect::<String>().parse().unwrap()
    }

    fn files(folder: &Path) -> String {
        let bytes = ["rooms", "rooms-wal"].map(|name| std::fs::read(folder.join(name)).unwrap());
        String::from_utf8_lossy(&bytes.concat()).into()
    }

    fn sweep_all(store: &mut Sqlite, oldest: SystemTime, in_memory: &[RoomCode]) {
        let sweep = Sweep { oldest, in_memory: in_memory.iter().copied().collect() };
        while store.sweep(&sweep).unwrap() {}
    }

    #[test]
    fn no_word_of_a_closed_or_expired_room_stays_in_the_files_however_its_rows_were_moved() {
        let folder = tempfile::tempdir().unwrap();
        let mut store = Sqlite::open(&folder.path().join("rooms"), 100_000).unwrap();
        let (mut random, mut closed) = (Random::seeded(1), Vec::new());
        let mut rooms: Vec<_> = (0..100).map(|_| (code(&mut random), 0)).collect();
        for _ in 0..20 {
            let mut batch = Vec::new();
            for _ in 0..1000 {
                let (room, number) = &mut rooms[random.below(100) as usize];
                *number += 1;
                let words = format!("<{room}>{}", "x".repeat(random.below(4).pow(5) as usize));
                batch.push(match random.below(50) {
                    _ if *number == 1 => checkpoint(*room, 1, 500),
                    0 => {
                        closed.push(std::mem::replace(room, code(&mut random)));
                        checkpoint(closed[closed.len() - 1], std::mem::take(number), 10)
                    }
                    1..10 => record(
                        *room,
                        *number,
                        &format!(r#"{{"events":[{{"said":[1,"{words}"]}}]}}"#),
                    ),
                    10..20 => record(
                        *room,
                        *number,
                        &format!(r#"{{"events":[{{"moved":[1,"{words}"]}}]}}"#),
                    ),
                    _ => moved(*room, *number),
                });
            }
            store.append(&batch).unwrap();
        }
        let readable = || -> Vec<RoomCode> {
            let text = files(folder.path());
            text.split('<')
                .filter_map(|rest| rest.get(..7)?.strip_suffix('>')?.parse().ok())
                .collect()
        };
        store.scrub();
        assert!(closed.len() > 300 && readable().iter().all(|room| !closed.contains(room)));

        let spared = readable()[0];
        sweep_all(&mut store, SystemTime::now() + Duration::from_secs(1), &[spared]);
        assert!(!readable().is_empty() && readable().iter().all(|&room| room == spared));
        assert!(files(folder.path()).len() < 200_000);
    }

    #[test]
    fn a_move_reads_no_page_of_the_large_rooms_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let mut store = Sqlite::open(&folder.path().join("rooms"), 100_000).unwrap();
        let mut random = Random::seeded(1);
        let large: Vec<_> = (0..10).map(|_| checkpoint(code(&mut random), 1, 580_000)).collect();
        store.append(&large).unwrap();
        drop(store);
        // Every page that lies within a large record is ruined, so reading one would be an error.
        let mut bytes = std::fs::read(folder.path().join("rooms")).unwrap();
        let mut store = Sqlite::open(&folder.path().join("rooms"), 100_000).unwrap();
        store.connection.release_memory().unwrap();
        let pages = bytes.chunks_mut(PAGE_BYTES as usize);
        pages
            .filter(|page| page[4..].iter().all(|&byte| byte == b'x'))
            .for_each(|page| page.fill(0xFF));
        std::fs::write(folder.path().join("rooms"), bytes).unwrap();

        assert_eq!(store.load(large[0].room).unwrap(), Loaded::Damaged);
        for room in (0..50).map(|_| code(&mut random)) {
            let records = vec![checkpoint(room, 1, 500), moved(room, 2)];
            store.append(&records).unwrap();
            assert_eq!(store.load(room).unwrap(), Loaded::Records(records));
        }
    }

    #[test]
    fn a_full_store_keeps_none_of_a_batch_until_a_checkpoint_in_it_frees_the_space() {
        let folder = tempfile::tempdir().unwrap();
        let mut store = Sqlite::open(&folder.path().join("rooms"), 64).unwrap();
        let [large, small] = ["AAAAAA", "BBBBBB"].map(|code| code.parse().unwrap());
        let mut kept = vec![checkpoint(small, 1, 10)];
        store.append(&[checkpoint(large, 1, 50_000), kept[0].clone()]).unwrap();
        let mut late: Vec<_> = (2..200).map(|number| moved(small, number)).collect();
        assert!(store.append(&late).unwrap_err().to_string().contains("is full"));
        assert_eq!(store.load(small).unwrap(), Loaded::Records(kept.clone()));

        kept.extend(late.clone());
        late.push(checkpoint(large, 2, 10));
        // The second time is as after a commit that took effect, but reported a failure.
        for _ in 0..2 {
            store.append(&late).unwrap();
            assert_eq!(store.load(small).unwrap(), Loaded::Records(kept.clone()));
        }
    }
}
