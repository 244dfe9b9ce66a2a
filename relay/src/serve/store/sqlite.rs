//! The embedded store.

use std::fs::File;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use stringphone_shared::room::{Record, RoomCode};

use super::backend::{Loaded, Store};

/// These bytes spell "Strp", and mark the file as ours.
const APPLICATION: i32 = 0x5374_7270;
/// Format 2 has the tables of format 1, and also the records that only it can read. A room keeps its
/// old records until its first checkpoint.
const VERSION: i32 = 2;

const SCHEMA: &str = "
    CREATE TABLE rooms (code TEXT PRIMARY KEY, used REAL NOT NULL) WITHOUT ROWID;
    CREATE TABLE records (
        room TEXT NOT NULL, number INTEGER NOT NULL, fact TEXT NOT NULL, PRIMARY KEY (room, number)
    ) WITHOUT ROWID;";

/// Pages are small because records are, and each room in a batch dirties a page.
const PAGE_BYTES: u32 = 1024;

const TOUCH: &str = "INSERT OR REPLACE INTO rooms VALUES (?, unixepoch('subsec'))";

pub struct Sqlite {
    connection: Connection,
    /// Keeps a second relay out. SQLite's own locks must let a backup in.
    _lock: File,
}

impl Sqlite {
    pub fn open(path: &Path, max_kb: u32) -> Result<Self> {
        // The file holds chat, so only its owner may read it.
        let private =
            |path: &Path| File::options().append(true).create(true).mode(0o600).open(path);
        private(path)?;
        let lock = private(&path.with_added_extension("lock"))?;
        ensure!(
            lock.try_lock().is_ok(),
            "another relay is using it. Stop that one, or choose another --store"
        );
        let connection = Connection::open(path)?;
        connection.busy_timeout(Duration::from_secs(1))?;
        prepare(&connection).map_err(|error| {
            match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
                Some(ErrorCode::DatabaseBusy) => {
                    error.context("another program has locked it. Close that program")
                }
                Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                    error.context(DAMAGED)
                }
                _ => error,
            }
        })?;
        let page_bytes: u32 = connection.pragma_query_value(None, "page_size", |row| row.get(0))?;
        connection.pragma_update(
            None,
            "max_page_count",
            (i64::from(max_kb) * 1024 / i64::from(page_bytes)).max(1),
        )?;
        Ok(Self { connection, _lock: lock })
    }
}

const DAMAGED: &str = "it is corrupt, or is no store. It was left as it is. Restore a backup, or choose another --store";

/// Nothing is written until the file is known to be ours and sound.
fn prepare(connection: &Connection) -> Result<()> {
    let number = |pragma| connection.pragma_query_value(None, pragma, |row| row.get::<_, i32>(0));
    match (number("application_id")?, number("user_version")?) {
        (0, 0) if number("schema_version")? == 0 => connection.execute_batch(&format!(
            "PRAGMA page_size = {PAGE_BYTES}; BEGIN; {SCHEMA} PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION}; COMMIT;"
        ))?,
        (APPLICATION, 1..=VERSION) => {}
        (APPLICATION, newer) => bail!("a newer Stringphone wrote it (format {newer}, and this one reads {VERSION}). Upgrade, or choose another --store"),
        _ => bail!("it is another program's database. Choose another --store"),
    }
    let health: String = connection.pragma_query_value(None, "quick_check", |row| row.get(0))?;
    ensure!(health == "ok", DAMAGED);
    // NORMAL survives a crash of the relay. `docs/hosting.md` says what power loss can cost.
    Ok(connection.execute_batch(&format!(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 8000;
        BEGIN IMMEDIATE; PRAGMA user_version = {VERSION}; COMMIT;"
    ))?)
}

impl Store for Sqlite {
    fn append(&mut self, records: &[Record]) -> Result<()> {
        let batch = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for record in records {
            let room = record.room.to_string();
            if record.is_checkpoint() {
                batch.prepare_cached(TOUCH)?.execute([&room])?;
                batch.prepare_cached("DELETE FROM records WHERE room = ?")?.execute([&room])?;
            }
            // A commit can fail after it has taken effect, and is then offered again.
            batch.prepare_cached("INSERT OR REPLACE INTO records VALUES (?, ?, ?)")?.execute((
                &room,
                record.number,
                record.text(),
            ))?;
        }
        Ok(batch.commit()?)
    }

    fn load(&mut self, room: RoomCode) -> Result<Loaded> {
        let mut select = self
            .connection
            .prepare_cached("SELECT number, fact FROM records WHERE room = ? ORDER BY number")?;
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

    fn sweep(&mut self, in_use: &[RoomCode], oldest: SystemTime) -> Result<()> {
        let oldest =
            oldest.duration_since(UNIX_EPOCH).context("the clock is before 1970")?.as_secs_f64();
        let batch = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for room in in_use {
            batch.prepare_cached(TOUCH)?.execute([room.to_string()])?;
        }
        batch.execute(
            "DELETE FROM records WHERE room IN (SELECT code FROM rooms WHERE used < ?)",
            [oldest],
        )?;
        batch.execute("DELETE FROM rooms WHERE used < ?", [oldest])?;
        Ok(batch.commit()?)
    }
}
