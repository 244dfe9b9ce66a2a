//! A member's side of a web game's match. It rides on a [`Guest`](super::Guest), which carries its messages.

mod caster;
mod reader;
mod writer;

use std::collections::VecDeque;
use std::time::Duration;

use serde::Deserialize;

use super::event::Event;
use crate::link::Delivery;
use crate::room::wire::json::encode;
use crate::room::wire::member::MemberId;
use crate::room::wire::refusal::Refusal;
use crate::room::wire::web::{MAX_UPDATE, Notes, Web, WebToGuest, WebToHost};
use crate::time::earliest;
use crate::{Random, Time};
use caster::Caster;
use reader::Reader;
use writer::Writer;

/// Something for the game.
#[derive(Debug, PartialEq)]
pub enum WebEvent {
    /// The next updates of the log. The list is empty if a new listener has missed nothing.
    Updates {
        /// The serial of the first of these.
        first: u32,
        /// The serial of the newest update that the host has.
        last: u32,
        /// Each update, as its sender wrote it.
        updates: Vec<String>,
    },
    /// This member has cast these bytes.
    Cast(MemberId, Vec<u8>),
    /// Some updates were refused, and are dropped.
    Refused(Refusal),
}

/// Sends a game's updates until they are stored, and gives it everyone's, once each and in the log's order.
///
/// Give it each of the guest's events, and give the guest each of its messages to [`send`](super::Guest::send).
pub struct WebGuest {
    number: u32,
    writer: Writer,
    reader: Reader,
    caster: Caster,
    events: VecDeque<WebEvent>,
}

impl WebGuest {
    /// The most bytes in an update or a cast.
    pub const MAX_SIZE: usize = MAX_UPDATE;
    /// Updates that come closer together than this wait, and go as one batch.
    pub const INTERVAL: Duration = Duration::from_millis(25);

    /// Takes part in the match with this number. `saved` is what an earlier guest of this member [saved](Self::save).
    pub fn new(number: u32, saved: &str, mut random: Random) -> Self {
        Self {
            number,
            writer: Writer::new(number, saved, random.draw() as u32, Self::INTERVAL),
            reader: Reader::new(random.draw() as u32, Self::INTERVAL),
            caster: Caster::new(random.draw() as u32),
            events: VecDeque::new(),
        }
    }

    /// Adds one line of text to the log. It may be called while the link is down.
    pub fn send_update(&mut self, update: String, notes: Notes) -> Result<(), Refusal> {
        Ok(self.writer.push(update, notes)?)
    }

    /// Asks for every update after this serial, from now on.
    pub fn listen(&mut self, after: u32) {
        self.reader.listen(after);
    }

    /// Sends bytes to the other members who are there now. They may be lost, or overtaken.
    pub fn cast(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        Ok(self.caster.push(bytes)?)
    }

    /// The updates that are not stored yet, as text that can outlast this guest. It is empty if there are none.
    pub fn save(&self) -> String {
        self.writer.save()
    }

    /// Takes one of the guest's events.
    pub fn handle_event(&mut self, event: &Event) {
        let event = match event {
            Event::Welcomed => {
                self.writer.start_again();
                return self.reader.start_again();
            }
            Event::Other(json) => match Web::deserialize(json) {
                Ok(Web { number, message }) if number == self.number => {
                    self.handle_message(message)
                }
                _ => None,
            },
            _ => None,
        };
        self.events.extend(event);
    }

    /// The next message for the host.
    pub fn poll_message(&mut self, now: Time) -> Option<(Delivery, Vec<u8>)> {
        let (delivery, message) = (self.writer.poll_piece(now).map(WebToHost::Append))
            .or_else(|| self.reader.poll_read(now).map(WebToHost::Read))
            .map(|message| (Delivery::Reliable, message))
            .or_else(|| {
                Some((Delivery::Unordered, WebToHost::Cast(self.caster.poll_part(now)?)))
            })?;
        Some((delivery, encode(&Web { number: self.number, message })))
    }

    /// The next thing for the game.
    pub fn poll_event(&mut self) -> Option<WebEvent> {
        self.events.pop_front()
    }

    /// When there will next be a message. Ask after taking all that there are now.
    pub fn poll_timeout(&self) -> Option<Time> {
        earliest([
            self.writer.poll_timeout(),
            self.reader.poll_timeout(),
            self.caster.poll_timeout(),
        ])
    }

    fn handle_message(&mut self, message: WebToGuest) -> Option<WebEvent> {
        match message {
            WebToGuest::Appended { writer, error } => {
                self.writer.handle_answer(writer, error.is_some());
                error.map(WebEvent::Refused)
            }
            WebToGuest::Log(stretch) => {
                let (last, (first, updates)) = (stretch.last, self.reader.handle_stretch(stretch)?);
                Some(WebEvent::Updates { first, last, updates })
            }
            WebToGuest::Pad { .. } => None,
            WebToGuest::Cast { from, cast } => {
                Some(WebEvent::Cast(from, self.caster.handle_part(from, cast)?))
            }
        }
    }
}
