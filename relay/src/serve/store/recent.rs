//! The SQLite store's newest records, in order of arrival.
//!
//! The table `records` is sorted by room, so a batch would write a page of it for each move. The table
//! `recent` only grows at its end, so a batch writes a page or two. Later, all of one room's rows are
//! *filed* at once: they are copied to `records`. Filing a row twice does no harm.

use std::collections::{HashMap, VecDeque};

use rusqlite::{Connection, Result};

pub const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS recent (room TEXT NOT NULL, number INTEGER NOT NULL, fact TEXT NOT NULL);";

/// A row is void if a checkpoint has replaced it, or if its room has expired.
pub const COUNTS: &str =
    "number >= (SELECT min(number) FROM records WHERE records.room = recent.room)";

/// The longer rows wait, the more of them each room has when it is filed.
pub const KEPT_ROWS: i64 = 16_000;
/// Few rooms are filed at a time, so that no batch waits long for that.
const CUT_AT_ONCE: i64 = 16;

/// An index of the rows that are not yet filed. On disk, it would cost what the table saves.
#[derive(Default)]
pub struct Recent {
    rows: HashMap<String, Vec<i64>>,
    /// Each room in `rows` with its first row, oldest first.
    queue: VecDeque<(i64, String)>,
    newest: i64,
    /// The table has no row up to this one.
    cut: i64,
}

impl Recent {
    pub fn read(store: &Connection) -> Result<Self> {
        let mut recent = Self::default();
        let mut select = store.prepare("SELECT rowid, room FROM recent ORDER BY rowid")?;
        for found in select.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))? {
            let (row, room) = found?;
            recent.note(row, room);
        }
        Ok(recent)
    }

    pub fn has(&self, room: &str) -> bool {
        self.rows.contains_key(room)
    }

    pub fn append(
        &mut self,
        store: &Connection,
        room: String,
        number: u32,
        fact: &str,
    ) -> Result<()> {
        let mut insert = store.prepare_cached("INSERT INTO recent VALUES (?, ?, ?)")?;
        self.note(insert.insert((&room, number, fact))?, room);
        match self.newest - self.cut > KEPT_ROWS + CUT_AT_ONCE {
            true => self.shorten_to(store, KEPT_ROWS),
            false => Ok(()),
        }
    }

    /// Files rooms, oldest first, until the table can be cut to so many rows.
    pub fn shorten_to(&mut self, store: &Connection, most: i64) -> Result<()> {
        let cut = self.newest - most;
        let mut file = store.prepare_cached(&format!(
            "INSERT OR REPLACE INTO records SELECT * FROM recent WHERE rowid = ? AND {COUNTS}"
        ))?;
        while let Some((_, room)) = self.queue.pop_front_if(|&mut (first, _)| first <= cut) {
            for row in self.rows.remove(&room).into_iter().flatten() {
                file.execute([row])?;
            }
        }
        store.prepare_cached("DELETE FROM recent WHERE rowid <= ?")?.execute([cut])?;
        self.cut = cut;
        Ok(())
    }

    fn note(&mut self, row: i64, room: String) {
        // An empty table numbers its rows from 1 again.
        (self.newest, self.cut) = (row, self.cut.min(row - 1));
        let rows = self.rows.entry(room).or_insert_with_key(|room| {
            self.queue.push_back((row, room.clone()));
            Vec::new()
        });
        rows.push(row);
    }
}
