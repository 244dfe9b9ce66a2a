//! Turns a room's events into records, with a checkpoint whenever that is the cheaper to keep.

use super::log::Log;
use crate::room::state::{Event, Record, Room};
use crate::room::wire::code::RoomCode;

/// Events are never replaced by a checkpoint before they come to this many bytes.
const MIN_EVENT_BYTES: usize = 8 * 1024;
/// While there is a log, a checkpoint comes after this many bytes of events, and so a page holds about as much.
const PAGE_BYTES: usize = 128 * 1024;

/// A room's records in a store stay within twice its state, or its state and this minimum.
pub struct Journal {
    room: RoomCode,
    written: u32,
    checkpoint_bytes: usize,
    event_bytes: usize,
    has_log: bool,
}

impl Journal {
    /// Goes on from the records that a room has so far.
    pub fn after(room: RoomCode, records: &[Record], log: &Log) -> Self {
        let written = records.last().map_or(0, |record| record.number);
        let mut journal =
            Self { room, written, checkpoint_bytes: 0, event_bytes: 0, has_log: log.last() > 0 };
        records.iter().for_each(|record| journal.count(record));
        journal
    }

    /// A new room has no checkpoint, and neither has a room that was stored in format 1.
    pub fn has_checkpoint(&self) -> bool {
        self.checkpoint_bytes > 0
    }

    /// Makes the next record a checkpoint, since events may have been applied and not written.
    pub fn start_afresh(&mut self) {
        self.checkpoint_bytes = 0;
    }

    /// `state` and `log` have the events applied.
    pub fn write(&mut self, events: &[Event], state: &Room, log: &mut Log) -> Vec<Record> {
        let (room, next) = (self.room, self.written.saturating_add(1));
        // Only a checkpoint takes an earlier match's log out of the store.
        let has_lost_log = std::mem::replace(&mut self.has_log, log.last() > 0) && !self.has_log;
        let most =
            if self.has_log { PAGE_BYTES } else { self.checkpoint_bytes.max(MIN_EVENT_BYTES) };
        let mut records = vec![Record::of_events(room, next, events)];
        if !self.has_checkpoint() || has_lost_log || self.event_bytes + records[0].size() > most {
            records = Vec::from_iter(log.seal().map(|page| Record::of_page(room, next, page)));
            records.push(Record::of_checkpoint(
                room,
                next.saturating_add(records.len() as u32),
                state,
            ));
        }
        self.written = self.written.saturating_add(records.len() as u32);
        records.iter().for_each(|record| self.count(record));
        records
    }

    fn count(&mut self, record: &Record) {
        match record.is_checkpoint() {
            true => (self.checkpoint_bytes, self.event_bytes) = (record.size(), 0),
            false => self.event_bytes += record.size(),
        }
    }
}
