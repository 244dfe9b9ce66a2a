//! Nothing leaves a host before the records behind it are stored.

use std::collections::VecDeque;

use super::record::{Fact, Record};
use crate::link::{Delivery, Peer};
use crate::room::RoomCode;
use crate::room::wire::messages::ToGuest;

/// Messages that may wait for the store before the room refuses more work.
const MAX_HELD: usize = 2048;

pub(super) struct Output {
    pub to: Peer,
    pub delivery: Delivery,
    pub message: ToGuest,
}

pub(super) struct Outbox {
    room: RoomCode,
    written: u32,
    stored: u32,
    records: VecDeque<Record>,
    /// Each with the number of the last record that was written before it.
    held: VecDeque<(u32, Output)>,
}

impl Outbox {
    pub fn new(room: RoomCode, stored: u32) -> Self {
        Self { room, written: stored, stored, records: VecDeque::new(), held: VecDeque::new() }
    }

    pub fn write(&mut self, fact: Fact) {
        self.written += 1;
        self.records.push_back(Record { room: self.room, number: self.written, fact });
    }

    pub fn send(&mut self, to: Peer, message: ToGuest) {
        self.held.push_back((self.written, Output { to, delivery: Delivery::Reliable, message }));
    }

    /// The verdict rides on the news of the move, if that is waiting too.
    pub fn accept(&mut self, to: Peer, id: Option<u32>) {
        match self.held.iter_mut().rev().find(|(_, output)| output.to == to) {
            Some((_, Output { message: ToGuest::Moved { accepted: accepted @ None, .. }, .. }))
                if id.is_some() =>
            {
                *accepted = id
            }
            _ => self.send(to, ToGuest::Accepted { id }),
        }
    }

    /// For what is never recorded, and so need not wait: pointers and ticks.
    pub fn send_latest(&mut self, to: Peer, message: ToGuest) {
        self.held.push_front((0, Output { to, delivery: Delivery::Latest, message }));
    }

    pub fn written(&self) -> u32 {
        self.written
    }

    pub fn is_stored(&self) -> bool {
        self.stored == self.written
    }

    pub fn is_full(&self) -> bool {
        self.held.len() >= MAX_HELD
    }

    pub fn handle_stored(&mut self, number: u32) {
        self.stored = number.clamp(self.stored, self.written);
    }

    pub fn poll_record(&mut self) -> Option<Record> {
        self.records.pop_front()
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.held.pop_front_if(|(needed, _)| *needed <= self.stored).map(|(_, output)| output)
    }
}
