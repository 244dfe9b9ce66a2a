//! Sends updates in batches, one piece at a time, until the host has stored them.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Time;
use crate::room::wire::denial::Denial;
use crate::room::wire::web::{Append, MAX_APPEND, MAX_UPDATE, Notes};

/// So many bytes may wait to be stored. A browser can keep that much through a reload.
const MAX_WAITING: usize = 2_000_000;

#[derive(Default, Serialize, Deserialize)]
struct Queue {
    number: u32,
    writer: u32,
    /// How many updates have left the queue.
    settled: u32,
    updates: VecDeque<(String, Notes)>,
}

struct Batch {
    text: String,
    updates: usize,
    notes: Notes,
    /// The bytes that the host has taken.
    offset: usize,
    is_awaited: bool,
}

pub struct Writer {
    queue: Queue,
    bytes: usize,
    batch: Option<Batch>,
    interval: Duration,
    next_at: Time,
}

impl Writer {
    pub fn new(number: u32, saved: &str, writer: u32, interval: Duration) -> Self {
        let saved = serde_json::from_slice(saved.as_bytes())
            .ok()
            .filter(|queue: &Queue| queue.number == number);
        let queue = saved.unwrap_or(Queue { number, writer, ..Queue::default() });
        let bytes = queue.updates.iter().map(|(update, _)| update.len() + 1).sum();
        Self { queue, bytes, batch: None, interval, next_at: Time::default() }
    }

    pub fn push(&mut self, update: String, notes: Notes) -> Result<(), Denial> {
        match update.len() {
            length if length > MAX_UPDATE => return Err(Denial::UpdateTooLarge),
            length if self.bytes + length >= MAX_WAITING => return Err(Denial::TooManyUpdates),
            _ if update.contains('\n') => {
                return Err(Denial::Unreadable("an update is one line".into()));
            }
            length => self.bytes += length + 1,
        }
        // The host cuts a note shorter still.
        let cut = |note: Option<String>| Some(note?.chars().take(200).collect());
        self.queue
            .updates
            .push_back((update, Notes { info: cut(notes.info), summary: cut(notes.summary) }));
        Ok(())
    }

    pub fn save(&self) -> String {
        let text = || serde_json::to_string(&self.queue).expect("a queue is JSON");
        if self.queue.updates.is_empty() { String::new() } else { text() }
    }

    pub fn start_again(&mut self) {
        self.batch = None;
    }

    pub fn handle_answer(&mut self, writer: u32, is_refused: bool) {
        let is_awaited = |batch: &&mut Batch| batch.is_awaited && writer == self.queue.writer;
        let Some(batch) = self.batch.as_mut().filter(is_awaited) else { return };
        (batch.offset, batch.is_awaited) = (batch.piece_end(), false);
        if let Some(batch) =
            self.batch.take_if(|batch| is_refused || batch.offset == batch.text.len())
        {
            self.queue.updates.drain(..batch.updates);
            self.queue.settled += batch.updates as u32;
            self.bytes -= batch.text.len() + 1;
        }
    }

    pub fn poll_piece(&mut self, now: Time) -> Option<Append> {
        self.poll_timeout().filter(|&time| time <= now)?;
        self.next_at = now + self.interval;
        let batch = self.batch.get_or_insert_with(|| Batch::of(&self.queue.updates));
        batch.is_awaited = true;
        Some(Append {
            writer: self.queue.writer,
            first: self.queue.settled + 1,
            offset: batch.offset,
            text: batch.text[batch.offset..batch.piece_end()].into(),
            more: batch.piece_end() < batch.text.len(),
            notes: batch.notes.clone(),
        })
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        let is_awaited = self.batch.as_ref().is_some_and(|batch| batch.is_awaited);
        (!is_awaited && !self.queue.updates.is_empty()).then_some(self.next_at)
    }
}

impl Batch {
    fn of(queue: &VecDeque<(String, Notes)>) -> Self {
        let (mut text, mut updates, mut notes) = (String::new(), 0, Notes::default());
        for (update, its_notes) in queue {
            if updates > 0 && text.len() + update.len() >= MAX_UPDATE {
                break;
            }
            text.extend([if updates > 0 { "\n" } else { "" }, update]);
            notes.update(its_notes.clone());
            updates += 1;
        }
        Self { text, updates, notes, offset: 0, is_awaited: false }
    }

    fn piece_end(&self) -> usize {
        self.text.floor_char_boundary(self.offset + MAX_APPEND)
    }
}
