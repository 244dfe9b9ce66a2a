//! Turns a room's events into records, with a checkpoint whenever that is the cheaper to keep.

use crate::room::state::{Event, Record, Room};
use crate::room::wire::code::RoomCode;

/// Events are never replaced by a checkpoint before they come to this many bytes.
const MIN_EVENT_BYTES: usize = 8 * 1024;

/// A room's records in a store stay within twice its state, or its state and this minimum.
pub struct Journal {
    room: RoomCode,
    written: u32,
    checkpoint_bytes: usize,
    event_bytes: usize,
}

impl Journal {
    /// Goes on from the records that a room has so far.
    pub fn after(room: RoomCode, records: &[Record]) -> Self {
        let written = records.last().map_or(0, |record| record.number);
        let mut journal = Self { room, written, checkpoint_bytes: 0, event_bytes: 0 };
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

    /// `state` is the room with the events applied.
    pub fn write(&mut self, events: &[Event], state: &Room) -> Record {
        self.written = self.written.saturating_add(1);
        let mut record = Record::of_events(self.room, self.written, events);
        let event_bytes = self.event_bytes + record.size();
        if !self.has_checkpoint() || event_bytes > self.checkpoint_bytes.max(MIN_EVENT_BYTES) {
            record = Record::of_checkpoint(self.room, self.written, state);
        }
        self.count(&record);
        record
    }

    fn count(&mut self, record: &Record) {
        match record.is_checkpoint() {
            true => (self.checkpoint_bytes, self.event_bytes) = (record.size(), 0),
            false => self.event_bytes += record.size(),
        }
    }
}
