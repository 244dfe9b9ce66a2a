//! Nothing leaves a host before the records behind it are stored.

use std::collections::VecDeque;

use super::news::Cleared;
use crate::link::{Delivery, Peer};
use crate::room::state::Record;

/// Messages that may wait for the store before the room refuses more work, and as many again for every 64 attendees.
const MAX_WAITING: usize = 2048;

/// A message, and the links that it goes on.
pub struct Letter {
    pub to: Recipients,
    pub delivery: Delivery,
    pub message: Cleared,
}

/// A message that is the same for many waits once, and is encoded once.
pub enum Recipients {
    One(Peer),
    Many(Vec<Peer>),
}

impl Letter {
    pub fn reliable(to: Peer, message: Cleared) -> Self {
        Self { to: Recipients::One(to), delivery: Delivery::Reliable, message }
    }

    pub fn peers(&self) -> &[Peer] {
        match &self.to {
            Recipients::One(peer) => std::slice::from_ref(peer),
            Recipients::Many(peers) => peers,
        }
    }
}

pub struct Outbox {
    written: u32,
    stored: u32,
    records: VecDeque<Record>,
    /// The letters, each with the number of the record that must be stored before it goes. The numbers rise.
    waiting: VecDeque<(u32, Letter)>,
}

impl Outbox {
    pub fn new(stored: u32) -> Self {
        Self { written: stored, stored, records: VecDeque::new(), waiting: VecDeque::new() }
    }

    /// All that is sent from now on waits for this record.
    pub fn store(&mut self, record: Record) {
        self.written = record.number;
        self.records.push_back(record);
    }

    pub fn send(&mut self, to: Peer, message: Cleared) {
        self.waiting.push_back((self.written, Letter::reliable(to, message)));
    }

    pub fn send_all(&mut self, peers: impl Iterator<Item = Peer>, message: Cleared) {
        let to = Recipients::Many(peers.collect());
        self.waiting
            .push_back((self.written, Letter { to, delivery: Delivery::Reliable, message }));
    }

    pub fn send_latest(&mut self, to: Peer, message: Cleared) {
        self.send_unreliable(Recipients::One(to), Delivery::Latest, message);
    }

    /// Pointers, ticks and casts are never recorded, and so pass what waits for the store.
    pub fn send_unreliable(&mut self, to: Recipients, delivery: Delivery, message: Cleared) {
        let free = self.waiting.partition_point(|(needed, _)| *needed <= self.stored);
        self.waiting.insert(free, (self.stored, Letter { to, delivery, message }));
    }

    /// The verdict rides on the news of a move, if that waits for the same record.
    pub fn accept(&mut self, to: Peer, id: Option<u32>) {
        let last = self.waiting.iter_mut().rfind(|(_, letter)| letter.peers().contains(&to));
        let last = last.filter(|(needed, _)| *needed == self.written);
        if !last.zip(id).is_some_and(|((_, letter), id)| letter.message.add_verdict(id)) {
            self.send(to, Cleared::accepted(id));
        }
    }

    /// Drops what waits for a peer that has moved to another room.
    pub fn forget(&mut self, peer: Peer) {
        self.waiting.retain_mut(|(_, letter)| match &mut letter.to {
            Recipients::One(only) => *only != peer,
            Recipients::Many(peers) => {
                peers.retain(|&other| other != peer);
                true
            }
        });
    }

    pub fn written(&self) -> u32 {
        self.written
    }

    pub fn stored(&self) -> u32 {
        self.stored
    }

    pub fn is_all_stored(&self) -> bool {
        self.stored == self.written
    }

    pub fn is_full(&self, attendees: usize) -> bool {
        self.waiting.len() >= MAX_WAITING + MAX_WAITING * attendees / 64
    }

    pub fn handle_stored(&mut self, number: u32) {
        self.stored = number.clamp(self.stored, self.written);
    }

    pub fn poll_record(&mut self) -> Option<Record> {
        self.records.pop_front()
    }

    pub fn poll_letter(&mut self) -> Option<Letter> {
        self.waiting.pop_front_if(|(needed, _)| *needed <= self.stored).map(|(_, letter)| letter)
    }
}
