//! Nothing leaves a host before the records behind it are stored.

use std::collections::VecDeque;

use crate::link::{Delivery, Peer};
use crate::room::state::Record;
use crate::room::wire::messages::{Moved, ToGuest};

/// Messages that may wait for the store before the room refuses more work, and as many again for every 64 attendees.
const MAX_WAITING: usize = 2048;

pub struct Output {
    pub to: Recipients,
    pub delivery: Delivery,
    pub message: ToGuest,
}

/// A message that is the same for many waits once, and is encoded once.
pub enum Recipients {
    One(Peer),
    Many(Vec<Peer>),
}

impl Output {
    pub fn reliable(to: Peer, message: ToGuest) -> Self {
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
    /// Each with the number of the record that must be stored first, rising.
    waiting: VecDeque<(u32, Output)>,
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

    pub fn send(&mut self, to: Peer, message: ToGuest) {
        self.waiting.push_back((self.written, Output::reliable(to, message)));
    }

    pub fn send_all(&mut self, peers: impl Iterator<Item = Peer>, message: ToGuest) {
        let to = Recipients::Many(peers.collect());
        self.waiting
            .push_back((self.written, Output { to, delivery: Delivery::Reliable, message }));
    }

    /// Pointers and ticks are never recorded, and so pass what waits for the store.
    pub fn send_latest(&mut self, to: Peer, message: ToGuest) {
        let free = self.waiting.partition_point(|(needed, _)| *needed <= self.stored);
        let output = Output { to: Recipients::One(to), delivery: Delivery::Latest, message };
        self.waiting.insert(free, (self.stored, output));
    }

    /// The verdict rides on the news of a move, if that waits for the same record.
    pub fn accept(&mut self, to: Peer, id: Option<u32>) {
        match self.waiting.iter_mut().rfind(|(_, output)| output.peers().contains(&to)) {
            Some((
                needed,
                Output { message: ToGuest::Moved(Moved { accepted: verdict @ None, .. }), .. },
            )) if id.is_some() && *needed == self.written => *verdict = id,
            _ => self.send(to, ToGuest::Accepted { id }),
        }
    }

    /// Drops what waits for a peer that has moved to another room.
    pub fn forget(&mut self, peer: Peer) {
        self.waiting.retain_mut(|(_, output)| match &mut output.to {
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

    pub fn is_full(&self, attendees: usize) -> bool {
        self.waiting.len() >= MAX_WAITING + MAX_WAITING * attendees / 64
    }

    pub fn handle_stored(&mut self, number: u32) {
        self.stored = number.clamp(self.stored, self.written);
    }

    pub fn poll_record(&mut self) -> Option<Record> {
        self.records.pop_front()
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.waiting.pop_front_if(|(needed, _)| *needed <= self.stored).map(|(_, output)| output)
    }
}
