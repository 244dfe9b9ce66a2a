//! A store's file: who may open it, and whether it is sound.

use std::fs::File;
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use rusqlite::{Connection, ErrorCode};

/// These bytes spell "Strp", and mark the file as ours.
pub const APPLICATION: i32 = 0x5374_7270;
/// `schema.rs` says how the formats differ.
pub const VERSION: i32 = 3;

const DAMAGED: &str = "it is corrupt, or is no store. It was left as it is. Restore a backup, or choose another --store";

/// The file holds chat, so only its owner may read it.
pub fn create_private(path: &Path) -> io::Result<File> {
    File::options().append(true).create(true).mode(0o600).open(path)
}

/// Keeps a second relay out, by whatever name it opens the store. SQLite's own locks must let a backup in.
pub fn lock(store: &Path) -> Result<File> {
    let lock = create_private(&store.canonicalize()?.with_added_extension("lock"))?;
    ensure!(
        lock.try_lock().is_ok(),
        "another relay is using it. Stop that one, or choose another --store"
    );
    Ok(lock)
}

/// Gives the format of a sound file, which is 0 if it has no store in it yet. It writes nothing.
pub fn check(connection: &Connection) -> Result<i32> {
    let number = |pragma| {
        connection.pragma_query_value(None, pragma, |row| row.get::<_, i32>(0)).map_err(explain)
    };
    let version = number("user_version")?;
    match (number("application_id")?, version) {
        (0, 0) if number("schema_version")? == 0 => return Ok(0),
        (APPLICATION, 1..=VERSION) => {}
        (APPLICATION, newer) => bail!(
            "a newer Stringphone wrote it (format {newer}, and this one reads {VERSION}). Upgrade, or choose another --store"
        ),
        _ => bail!("it is another program's database. Choose another --store"),
    }
    let health: String =
        connection.pragma_query_value(None, "quick_check", |row| row.get(0)).map_err(explain)?;
    ensure!(health == "ok", DAMAGED);
    Ok(version)
}

pub fn explain(error: rusqlite::Error) -> anyhow::Error {
    match (error.sqlite_error_code(), anyhow::Error::from(error)) {
        (Some(ErrorCode::DatabaseBusy), error) => {
            error.context("another program has locked it. Close that program")
        }
        (Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt), error) => {
            error.context(DAMAGED)
        }
        (_, error) => error,
    }
}
