//! A web game's log, as packed pages and a tail of the newest updates.
//!
//! The tail is stored as events. Before a checkpoint replaces those, the tail becomes a page, which is a record of its own.

use std::cell::OnceCell;

use crate::room::state::{Content, Event, Page, Record, bytes_of};
use crate::room::wire::web::{MAX_APPEND, Stretch, pack};

/// An answer holds more than one page only up to so many bytes, and a longer one goes in pieces of this size.
pub const MAX_ANSWER: usize = 60_000;

#[derive(Default)]
pub struct Log {
    pages: Vec<Page>,
    /// How many updates the pages hold.
    paged: u32,
    tail: Vec<String>,
    packed_tail: OnceCell<String>,
}

impl Log {
    /// `last` is the serial of the newest update, by the state that these records led to.
    pub fn restore(records: &[Record], last: u32) -> Self {
        let mut log = Self::default();
        for content in records.iter().filter(|_| last > 0).filter_map(Record::content) {
            match content {
                // A page whose checkpoint was lost is made again, with more in it.
                Content::Page(page) => {
                    log.pages.retain(|earlier| earlier.first < page.first);
                    log.pages.push(page);
                }
                Content::Events(events) => events.iter().for_each(|event| log.apply(event)),
                _ => log.tail.clear(),
            }
        }
        log.paged = last.saturating_sub(log.tail.len() as u32);
        log.pages.retain(|page| page.first <= log.paged);
        log
    }

    pub fn last(&self) -> u32 {
        self.paged + self.tail.len() as u32
    }

    pub fn apply(&mut self, event: &Event) {
        match event {
            Event::Appended { updates, .. } => {
                self.tail.extend_from_slice(updates);
                self.packed_tail.take();
            }
            Event::Awaited(..) | Event::Started(..) | Event::Closed => *self = Self::default(),
            _ => {}
        }
    }

    /// Turns the tail into a page, if there is a tail.
    pub fn seal(&mut self) -> Option<&Page> {
        let tail = Some(std::mem::take(&mut self.tail)).filter(|tail| !tail.is_empty())?;
        let page = Page { first: self.paged + 1, packed: pack(&tail) };
        (self.paged, self.packed_tail) = (self.paged + tail.len() as u32, OnceCell::new());
        Some(self.pages.push_mut(page))
    }

    pub fn after(&self, serial: u32) -> Stretch {
        let empty =
            Stretch { first: serial.saturating_add(1), last: self.last(), ..Stretch::default() };
        let Some(skipped) = serial.checked_sub(self.paged) else {
            let start =
                self.pages.partition_point(|page| page.first <= empty.first).saturating_sub(1);
            let mut stretch =
                Stretch { first: self.pages.get(start).map_or(1, |page| page.first), ..empty };
            for Page { packed, .. } in &self.pages[start..] {
                match stretch.packed.len() {
                    0 => stretch.packed.clone_from(packed),
                    length if length + packed.len() < MAX_ANSWER => {
                        stretch.packed.extend([" ", packed])
                    }
                    _ => break,
                }
            }
            return stretch;
        };
        match self.tail.get(skipped as usize..).unwrap_or_default() {
            few if bytes_of(few) as usize <= MAX_APPEND / 2 => {
                Stretch { updates: few.into(), ..empty }
            }
            _ => {
                let packed = self.packed_tail.get_or_init(|| pack(&self.tail)).clone();
                Stretch { first: self.paged + 1, packed, ..empty }
            }
        }
    }
}
