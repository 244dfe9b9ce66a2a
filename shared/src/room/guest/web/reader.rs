//! Reads the log, from the last serial that the game has.

use std::time::Duration;

use crate::Time;
use crate::room::wire::web::{Read, Stretch, unpack};

/// No page that a host makes is so long.
const MAX_PACKED: usize = 1 << 20;

pub struct Reader {
    /// The read that is to be sent or answered next, once the game listens.
    read: Option<Read>,
    is_awaited: bool,
    last_id: u32,
    /// The pieces of an answer so far.
    packed: String,
    interval: Duration,
    next_at: Time,
}

impl Reader {
    pub fn new(last_id: u32, interval: Duration) -> Self {
        Self {
            read: None,
            is_awaited: false,
            last_id,
            packed: String::new(),
            interval,
            next_at: Time::default(),
        }
    }

    pub fn listen(&mut self, after: u32) {
        self.read = Some(Read { after, ..Read::default() });
        self.start_again();
    }

    pub fn start_again(&mut self) {
        self.read.iter_mut().for_each(|read| read.more = false);
        (self.is_awaited, self.packed) = (false, String::new());
    }

    /// Gives the updates that are new, with the serial of the first.
    pub fn handle_stretch(&mut self, stretch: Stretch) -> Option<(u32, Vec<String>)> {
        let read = self.read.as_mut().filter(|_| self.is_awaited && stretch.id == self.last_id)?;
        self.packed += &stretch.packed;
        (self.is_awaited, read.more) = (false, stretch.more && self.packed.len() < MAX_PACKED);
        if read.more {
            return None;
        }
        let mut updates = stretch.updates;
        for page in std::mem::take(&mut self.packed).split_terminator(' ') {
            updates.extend(unpack(page)?);
        }
        let next = read.after.saturating_add(1);
        updates.drain(..updates.len().min(next.checked_sub(stretch.first)? as usize));
        (read.after, read.wait) = (read.after.saturating_add(updates.len() as u32), true);
        Some((next, updates))
    }

    pub fn poll_read(&mut self, now: Time) -> Option<Read> {
        self.poll_timeout().filter(|&time| time <= now)?;
        (self.is_awaited, self.next_at) = (true, now + self.interval);
        self.last_id = self.last_id.wrapping_add(1);
        Some(Read { id: self.last_id, ..self.read? })
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        (self.read.is_some() && !self.is_awaited).then_some(self.next_at)
    }
}
