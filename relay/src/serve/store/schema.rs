//! The SQLite store's tables, and the way to them from each earlier format.
//!
//! | Format | Differs in |
//! | --- | --- |
//! | 1 | `records` is `WITHOUT ROWID`, and has no padding |
//! | 2 | the newest events wait in a table `recent`, where some may have been replaced or erased since |

use rusqlite::{Connection, Result};

use super::file::{APPLICATION, VERSION};

/// Pages are small because records are, and a commit writes whole pages.
pub const PAGE_BYTES: u32 = 1024;

/// A move of up to so many bytes is like chess's `e7e8q`, and says nothing about its player.
const LONGEST_NOTATION: usize = 5;

const ROOMS: &str = "CREATE TABLE rooms (code TEXT PRIMARY KEY, used REAL NOT NULL) WITHOUT ROWID;";

/// The keys are in an index of their own, so that finding a place for a move never reads a large record.
const RECORDS: &str = "CREATE TABLE records (
    room TEXT NOT NULL, number INTEGER NOT NULL, padding BLOB, fact TEXT NOT NULL, UNIQUE (room, number));";

const OLD_RECORDS: &str = "SELECT room, number, fact FROM old";
const OLD_RECENT: &str = "SELECT room, number, fact FROM recent
    WHERE number >= (SELECT min(number) FROM old WHERE old.room = recent.room)";

/// Makes the tables of today's format, from those of the file's own.
pub fn upgrade(store: &mut Connection, version: i32) -> Result<()> {
    let change = store.transaction()?;
    match version {
        0 => change
            .execute_batch(&format!("{ROOMS} {RECORDS} PRAGMA application_id = {APPLICATION}"))?,
        1 => move_records(&change, &[OLD_RECORDS])?,
        2 => move_records(&change, &[OLD_RECORDS, OLD_RECENT])?,
        _ => {}
    }
    change.pragma_update(None, "user_version", VERSION)?;
    change.commit()?;
    // This setting takes effect only when the file is written afresh. That also drops whatever an earlier
    // release left readable in its free pages, and is done again at the next start if it is interrupted.
    if store.pragma_query_value(None, "auto_vacuum", |row| row.get::<_, i32>(0))? == 0 {
        store.execute_batch("PRAGMA auto_vacuum = INCREMENTAL; VACUUM")?;
    }
    Ok(())
}

/// When SQLite moves rows between a table's pages it can leave copies behind, which `secure_delete` misses.
/// A page of padding pushes players' words out into overflow pages, which hold no other row and are zeroed whole.
pub fn insert(store: &Connection, room: &str, number: i64, fact: &str) -> Result<()> {
    let padding = if is_bare_move(fact) { 0 } else { PAGE_BYTES };
    // A commit can report a failure after it has taken effect, and its records are then offered again.
    let mut insert =
        store.prepare_cached("INSERT OR REPLACE INTO records VALUES (?, ?, zeroblob(?), ?)")?;
    insert.execute((room, number, padding, fact)).map(drop)
}

/// Most records are such a move, as an event or in format 1.
fn is_bare_move(fact: &str) -> bool {
    let event = || fact.strip_prefix(r#"{"events":[{"moved":["#)?.split_once('"');
    let deed = || fact.strip_prefix(r#"{"did":"#)?.split_once(r#""type":"move","move":""#);
    let text = event().or_else(deed).and_then(|(_, rest)| Some(rest.split_once('"')?.0));
    text.is_some_and(|text| text.len() <= LONGEST_NOTATION && !text.contains('\\'))
}

fn move_records(store: &Connection, queries: &[&str]) -> Result<()> {
    store.execute_batch(&format!("ALTER TABLE records RENAME TO old; {RECORDS}"))?;
    for query in queries {
        let mut select = store.prepare(query)?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let (room, number): (String, i64) = (row.get(0)?, row.get(1)?);
            // One damaged record must not keep the other rooms from opening.
            let fact = String::from_utf8_lossy(row.get_ref(2)?.as_bytes().unwrap_or_default());
            insert(store, &room, number, &fact)?;
        }
    }
    store.execute_batch("DROP TABLE old; DROP TABLE IF EXISTS recent")
}
