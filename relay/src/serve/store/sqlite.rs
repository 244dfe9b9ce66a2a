//! The embedded store.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use stringphone_shared::room::{Record, RoomCode};

use super::backend::{Loaded, Store};
use super::file::{self, APPLICATION, VERSION};
use super::flusher::Flusher;
use super::recent::{self, COUNTS, Recent};

const SCHEMA: &str = "
    CREATE TABLE rooms (code TEXT PRIMARY KEY, used REAL NOT NULL) WITHOUT ROWID;
    CREATE TABLE records (
        room TEXT NOT NULL, number INTEGER NOT NULL, fact TEXT NOT NULL, PRIMARY KEY (room, number)
    ) WITHOUT ROWID;";

/// Pages are small because records are, and a commit writes whole pages.
const PAGE_BYTES: u32 = 1024;

const TOUCH: &str = "INSERT OR REPLACE INTO rooms VALUES (?, unixepoch('subsec'))";
const EXPIRED: &str = "SELECT code FROM rooms WHERE code > ? AND used < ? ORDER BY code";

/// One sweep deletes at most so many rooms, so that moves never wait long for it.
const EXPIRED_AT_ONCE: usize = 50;

pub struct Sqlite {
    /// It stops first, so that the last connection to close can remove the log.
    _flusher: Flusher,
    connection: Connection,
    /// It is read again after a write has failed, since the table may then be in either state.
    recent: Option<Recent>,
    /// The search for expired rooms goes on after this code.
    swept_to: String,
    _lock: File,
}

impl Sqlite {
    pub fn open(path: &Path, max_kb: u32) -> Result<Self> {
        file::create_private(path)?;
        let (lock, connection) = (file::lock(path)?, Connection::open(path)?);
        connection.busy_timeout(Duration::from_secs(1))?;
        let schema = match file::check(&connection)? {
            true => String::new(),
            false => format!(
                "PRAGMA page_size = {PAGE_BYTES}; BEGIN; {SCHEMA} PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION}; COMMIT;"
            ),
        };
        // NORMAL survives a crash of the relay. `docs/hosting.md` says what power loss can cost.
        let settings = format!(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 8000;
            BEGIN IMMEDIATE; {} PRAGMA user_version = {VERSION}; COMMIT;", recent::SCHEMA
        );
        connection.execute_batch(&(schema + &settings)).map_err(file::explain)?;
        let page_bytes: u32 = connection.pragma_query_value(None, "page_size", |row| row.get(0))?;
        connection.pragma_update(
            None,
            "max_page_count",
            (i64::from(max_kb) * 1024 / i64::from(page_bytes)).max(1),
        )?;
        Ok(Self {
            _flusher: Flusher::start(path)?,
            connection,
            recent: None,
            swept_to: String::new(),
            _lock: lock,
        })
    }

    /// Does the work in one transaction.
    fn write<T>(
        &mut self,
        work: impl FnOnce(&Connection, &mut Recent) -> rusqlite::Result<T>,
    ) -> Result<T> {
        let batch = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut recent = self.recent.take().map_or_else(|| Recent::read(&batch), Ok)?;
        let outcome = work(&batch, &mut recent)?;
        batch.commit()?;
        self.recent = Some(recent);
        Ok(outcome)
    }
}

impl Store for Sqlite {
    fn append(&mut self, records: &[Record]) -> Result<()> {
        self.write(|batch, recent| {
            for record in records {
                let (room, text) = (record.room.to_string(), record.text());
                if record.is_checkpoint() {
                    batch.prepare_cached(TOUCH)?.execute([&room])?;
                    batch.prepare_cached("DELETE FROM records WHERE room = ?")?.execute([&room])?;
                    batch.prepare_cached("INSERT INTO records VALUES (?, ?, ?)")?.execute((
                        &room,
                        record.number,
                        text,
                    ))?;
                } else {
                    recent.append(batch, room, record.number, &text)?;
                }
            }
            Ok(())
        })
    }

    fn load(&mut self, room: RoomCode) -> Result<Loaded> {
        // Otherwise a sweep that is under way could delete the room while it is in memory. A full store still reads.
        let _ = self.connection.execute(
            "UPDATE rooms SET used = unixepoch('subsec') WHERE code = ?",
            [room.to_string()],
        );
        let is_recent = self.recent.as_ref().is_none_or(|recent| recent.has(&room.to_string()));
        let filed = "SELECT number, fact FROM records WHERE room = ?1";
        // A commit can fail after it has taken effect, and is then offered again. UNION drops the repeats.
        let query = match is_recent {
            true => format!(
                "{filed} UNION SELECT number, fact FROM recent WHERE room = ?1 AND {COUNTS} ORDER BY number"
            ),
            false => format!("{filed} ORDER BY number"),
        };
        let mut select = self.connection.prepare_cached(&query)?;
        let read = |row: &rusqlite::Row<'_>| {
            Record::from_text(room, row.get(0).ok()?, row.get_ref(1).ok()?.as_str().ok()?).ok()
        };
        match select
            .query_map([room.to_string()], |row| Ok(read(row)))?
            .collect::<Result<Option<Vec<_>>, _>>()
        {
            Ok(Some(records)) => Ok(Loaded::Records(records)),
            Err(error) if error.sqlite_error_code() != Some(ErrorCode::DatabaseCorrupt) => {
                Err(error.into())
            }
            _ => Ok(Loaded::Damaged),
        }
    }

    fn sweep(&mut self, in_use: &[RoomCode], oldest: SystemTime) -> Result<bool> {
        let oldest =
            oldest.duration_since(UNIX_EPOCH).context("the clock is before 1970")?.as_secs_f64();
        let after = self.swept_to.clone();
        let mut expired = self.write(|batch, _| {
            for room in in_use {
                batch.prepare_cached(TOUCH)?.execute([room.to_string()])?;
            }
            let expired = (batch.prepare_cached(EXPIRED)?)
                .query_map((after, oldest), |row| row.get(0))?
                .take(EXPIRED_AT_ONCE)
                .collect::<Result<Vec<String>, _>>()?;
            for room in &expired {
                batch.prepare_cached("DELETE FROM records WHERE room = ?")?.execute([room])?;
                batch.prepare_cached("DELETE FROM rooms WHERE code = ?")?.execute([room])?;
            }
            Ok(expired)
        })?;
        // Void rows may hold chat, so they must not stay in a quiet store. A full one may have no space for this.
        let _ = self.write(|batch, recent| recent.shorten_to(batch, 0));
        self.swept_to = expired.drain(..).nth(EXPIRED_AT_ONCE - 1).unwrap_or_default();
        Ok(!self.swept_to.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rooms_load_whole_however_their_records_are_filed() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Sqlite::open(&folder.path().join("rooms"), 100_000).unwrap();
        let mut store = open();
        let mut random = stringphone_shared::Random::seeded(1);
        let mut rooms =
            ["AAAAAA", "BBBBBB", "CCCCCC"].map(|code| (code.parse().unwrap(), Vec::new()));
        for round in 0..60 {
            let mut batch = Vec::new();
            for _ in 0..1000 {
                let (room, kept): &mut (RoomCode, Vec<Record>) =
                    &mut rooms[random.below(3) as usize];
                let number = kept.last().map_or(1, |last| last.number + 1);
                let is_checkpoint = kept.is_empty() || random.below(6000) == 0;
                let text = if is_checkpoint { r#"{"checkpoint":0}"# } else { r#"{"events":[]}"# };
                if is_checkpoint {
                    kept.clear();
                }
                kept.push(Record::from_text(*room, number, text).unwrap());
                batch.extend(kept.last().cloned());
            }
            store.append(&batch).unwrap();
            match round {
                20 => store.append(&batch).unwrap(),
                25 | 50 => {
                    drop(store);
                    store = open();
                }
                30 => assert!(!store.sweep(&[], UNIX_EPOCH).unwrap()),
                _ if round % 6 != 0 => continue,
                _ => {}
            }
            for (room, kept) in &rooms {
                assert_eq!(store.load(*room).unwrap(), Loaded::Records(kept.clone()));
            }
        }
        let rows: i64 = store
            .connection
            .query_row("SELECT count(*) FROM recent", [], |row| row.get(0))
            .unwrap();
        assert!(rows < recent::KEPT_ROWS + 100);
    }

    #[test]
    fn a_batch_that_found_the_store_full_is_stored_whole_once_there_is_space() {
        let folder = tempfile::tempdir().unwrap();
        let mut store = Sqlite::open(&folder.path().join("rooms"), 16).unwrap();
        let room = "AAAAAA".parse().unwrap();
        let text = |number| if number == 1 { r#"{"checkpoint":0}"# } else { r#"{"events":[]}"# };
        let records: Vec<_> = (1..2000)
            .map(|number| Record::from_text(room, number, text(number)).unwrap())
            .collect();
        let (early, late) = records.split_at(10);
        store.append(early).unwrap();
        assert!(store.append(late).is_err());
        assert_eq!(store.load(room).unwrap(), Loaded::Records(early.to_vec()));

        store.connection.pragma_update(None, "max_page_count", 1000).unwrap();
        store.append(late).unwrap();
        store.sweep(&[], UNIX_EPOCH).unwrap();
        assert_eq!(store.load(room).unwrap(), Loaded::Records(records));
    }
}
