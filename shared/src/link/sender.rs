//! The sending half of a link: a window of numbered pieces, resent until acknowledged.

use std::collections::VecDeque;
use std::time::Duration;

use super::packet::{Payload, Piece};
use super::rtt::Rtt;
use super::{MAX_BACKLOG, MAX_MESSAGE, MAX_PIECE, OVERHEAD, SendError, WINDOW};
use crate::Time;

/// A driver sends at once, so only one that is stuck lets so many unordered messages wait.
const MAX_UNORDERED: usize = 64;

#[derive(Default)]
pub(super) struct Sender {
    pub rtt: Rtt,
    /// Unacknowledged pieces. The first has the number `acked + 1`.
    queue: VecDeque<Piece>,
    backlog: usize,
    acked: u64,
    /// How many of the queue have been sent at least once.
    in_flight: usize,
    /// The index in the queue of the next piece to send. A time-out winds it back.
    cursor: usize,
    resend_at: Option<Time>,
    /// The piece whose round trip is being measured, and when it left.
    timed: Option<(u64, Time)>,
    latest: Option<Vec<u8>>,
    latest_sent: u64,
    unordered: VecDeque<Vec<u8>>,
    unordered_sent: u64,
}

impl Sender {
    pub fn push_reliable(&mut self, message: &[u8]) -> Result<(), SendError> {
        if message.len() > MAX_MESSAGE {
            return Err(SendError::TooLarge);
        }
        let pieces = message.len().div_ceil(MAX_PIECE).max(1);
        if self.backlog + message.len() + pieces * OVERHEAD > MAX_BACKLOG {
            return Err(SendError::Backlog);
        }
        let mut chunks = message.chunks(MAX_PIECE);
        for left in (0..pieces).rev() {
            let body = chunks.next().unwrap_or_default().to_vec();
            self.push(Piece { body: Some(body), more: left > 0 });
        }
        Ok(())
    }

    pub fn push_latest(&mut self, message: &[u8]) -> Result<(), SendError> {
        if message.len() > MAX_PIECE {
            return Err(SendError::TooLarge);
        }
        self.latest = Some(message.to_vec());
        Ok(())
    }

    pub fn push_unordered(&mut self, message: &[u8]) -> Result<(), SendError> {
        (message.len() <= MAX_PIECE).then_some(()).ok_or(SendError::TooLarge)?;
        (self.unordered.len() < MAX_UNORDERED).then_some(()).ok_or(SendError::Backlog)?;
        self.unordered.push_back(message.to_vec());
        Ok(())
    }

    /// Sends again what is unacknowledged, or else a heartbeat.
    pub fn probe(&mut self) {
        if self.queue.is_empty() {
            self.push(Piece { body: None, more: false });
        }
        self.cursor = 0;
        self.timed = None;
    }

    fn push(&mut self, piece: Piece) {
        self.backlog += piece.cost();
        self.queue.push_back(piece);
    }

    pub fn backlog(&self) -> usize {
        self.backlog
    }

    pub fn is_news(&self, ack: u64) -> bool {
        ack > self.acked
    }

    pub fn handle_ack(&mut self, now: Time, ack: u64, ack_delay: Duration) {
        let count = ack.saturating_sub(self.acked);
        if count == 0 || count > self.in_flight as u64 {
            return;
        }
        let count = count as usize;
        self.backlog -= self.queue.drain(..count).map(|piece| piece.cost()).sum::<usize>();
        self.acked = ack;
        self.in_flight -= count;
        self.cursor = self.cursor.saturating_sub(count);
        if let Some((_, sent)) = self.timed.take_if(|(seq, _)| *seq <= ack) {
            self.rtt.sample(now - (sent + ack_delay));
        }
        self.resend_at = (self.in_flight > 0).then(|| now + self.rtt.resend_after());
    }

    /// The whole window goes again, so a peer may drop whatever reaches it out of order.
    pub fn handle_timeout(&mut self, now: Time) {
        if self.resend_at.take_if(|deadline| *deadline <= now).is_some() {
            self.cursor = 0;
            self.timed = None;
            self.rtt.back_off();
        }
    }

    pub fn poll_payload(&mut self, now: Time) -> Option<Payload> {
        if self.cursor < self.queue.len().min(WINDOW) {
            let piece = self.queue[self.cursor].clone();
            self.cursor += 1;
            let seq = self.acked + self.cursor as u64;
            if self.cursor > self.in_flight {
                self.in_flight = self.cursor;
                self.timed.get_or_insert((seq, now));
            }
            self.resend_at.get_or_insert(now + self.rtt.resend_after());
            return Some(Payload::Reliable { seq, piece });
        }
        if let Some(body) = self.unordered.pop_front() {
            self.unordered_sent += 1;
            return Some(Payload::Unordered { number: self.unordered_sent, body });
        }
        let body = self.latest.take()?;
        self.latest_sent += 1;
        Some(Payload::Latest { number: self.latest_sent, body })
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        self.resend_at
    }
}
