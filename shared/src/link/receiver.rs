//! The receiving half of a link: puts pieces in order, drops duplicates, and joins messages.

use std::collections::VecDeque;
use std::mem;

use super::packet::Piece;
use super::{Closed, MAX_BACKLOG, MAX_MESSAGE, OVERHEAD, WINDOW};

#[derive(Default)]
pub(super) struct Receiver {
    /// Every piece up to this number has arrived.
    ack: u64,
    /// Pieces that came before their turn.
    early: Vec<(u64, Piece)>,
    partial: Vec<u8>,
    ready: VecDeque<Vec<u8>>,
    backlog: usize,
    latest_seen: u64,
    highest_unordered: u64,
    /// Bit `n` is set if the unordered message `n` before the highest has come.
    unordered_seen: u64,
}

impl Receiver {
    pub fn ack(&self) -> u64 {
        self.ack
    }

    /// While the program is not reading, pieces go unacknowledged, which makes the sender wait.
    pub fn handle_piece(&mut self, seq: u64, piece: Piece) -> Result<(), Closed> {
        let in_window = seq > self.ack && seq - self.ack <= WINDOW as u64;
        let known = self.early.iter().any(|(other, _)| *other == seq);
        if !in_window || known || self.backlog >= MAX_BACKLOG {
            return Ok(());
        }
        self.early.push((seq, piece));
        while let Some(index) = self.early.iter().position(|(seq, _)| *seq == self.ack + 1) {
            self.ack += 1;
            let (_, Piece { body: Some(body), more }) = self.early.swap_remove(index) else {
                continue;
            };
            if self.partial.len() + body.len() > MAX_MESSAGE {
                return Err(Closed::TooLarge);
            }
            self.partial.extend(body);
            if !more {
                let message = mem::take(&mut self.partial);
                self.deliver(message);
            }
        }
        Ok(())
    }

    pub fn handle_latest(&mut self, number: u64, body: Vec<u8>) {
        if number > self.latest_seen && self.backlog < MAX_BACKLOG {
            self.latest_seen = number;
            self.deliver(body);
        }
    }

    /// A message that 64 others have overtaken might be a duplicate, and is dropped.
    pub fn handle_unordered(&mut self, number: u64, body: Vec<u8>) {
        let shift = |by: u64| by.min(64) as u32;
        let ahead = number.saturating_sub(self.highest_unordered);
        self.unordered_seen = self.unordered_seen.unbounded_shl(shift(ahead));
        self.highest_unordered += ahead;
        let bit = 1_u64.unbounded_shl(shift(self.highest_unordered - number));
        if bit & !self.unordered_seen != 0 && self.backlog < MAX_BACKLOG {
            self.unordered_seen |= bit;
            self.deliver(body);
        }
    }

    fn deliver(&mut self, message: Vec<u8>) {
        self.backlog += OVERHEAD + message.len();
        self.ready.push_back(message);
    }

    pub fn pop(&mut self) -> Option<Vec<u8>> {
        let message = self.ready.pop_front()?;
        self.backlog -= OVERHEAD + message.len();
        Some(message)
    }

    pub fn buffered_bytes(&self) -> usize {
        let early: usize = self.early.iter().map(|(_, piece)| piece.cost()).sum();
        self.backlog + self.partial.len() + early
    }
}
