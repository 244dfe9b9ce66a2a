//! A host in the page: the relay's own switchboard, with browser storage as its store and a worker as its thinker.

use std::net::{Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use stringphone_shared::Time;
use stringphone_shared::games::BotRequest;
use stringphone_shared::physical::Node;
use stringphone_shared::room::{BotRequestId, Guest, Limits, Record, RoomCode, Switchboard, Token};
use yew::Callback;

use super::Signal;
use super::thinker::{Thinker, Thought};
use crate::browser::entropy;
use crate::browser::storage::Scope;
use crate::edition;

const NO_THINKER: &str =
    "The computer could not be fetched, so it moved at random. Check your connection.";

/// Enough to carry on after a reload.
#[derive(Default, Serialize, Deserialize)]
pub struct Saved {
    /// Those of the people at this device.
    pub tokens: Vec<Token>,
    records: Vec<Record>,
}

pub struct PageHost {
    pub switchboard: Switchboard,
    pub saved: Saved,
    /// What the person at this device should be told.
    pub problem: Option<&'static str>,
    /// Its name in the tab's storage.
    pub name: String,
    signals: Callback<Signal>,
    thinker: Option<Thinker>,
    asked: Option<(BotRequestId, BotRequest)>,
}

impl PageHost {
    pub fn new(name: String, signals: Callback<Signal>) -> Self {
        let switchboard = Switchboard::new(edition::games(), Limits::on_device(), entropy());
        Self {
            switchboard,
            saved: Saved::default(),
            problem: None,
            name,
            signals,
            thinker: None,
            asked: None,
        }
    }

    /// Rebuilds the room that was stored, if there is one.
    pub fn restore(&mut self, now: Time) -> Option<RoomCode> {
        let json: Value = serde_json::from_slice(Scope::Tab.get(&self.name)?.as_bytes()).ok()?;
        self.saved = Saved::deserialize(&json).ok()?;
        self.switchboard.restore(now, &self.saved.records).ok()
    }

    /// Stores what there is to store, and sets the worker to any request.
    pub fn work(&mut self, now: Time) {
        while let Some(room) = self.switchboard.poll_load() {
            self.switchboard.handle_loaded(now, room, Some(&[]));
        }
        let stored = self.saved.records.len();
        while let Some(record) = self.switchboard.poll_record() {
            self.switchboard.handle_stored(&record);
            self.saved.records.push(record);
        }
        if self.saved.records.len() > stored {
            self.save();
        }
        if self.asked.is_none()
            && let Some(next) = self.switchboard.poll_bot_request()
        {
            self.asked = Some(next);
            if self.thinker.is_some() {
                return self.handle_thought(now, Thought::Ready);
            }
            self.thinker = Thinker::start(&self.signals);
            if self.thinker.is_none() {
                self.signals.emit(Signal::Thought(Thought::Failed));
            }
        }
    }

    pub fn save(&self) {
        Scope::Tab.set(&self.name, &serde_json::to_string(&self.saved).expect("records are JSON"));
    }

    /// Passes datagrams between the host and guests in this page once, and says whether the host
    /// had any to send. Guest `n` has port `n + 1`, and the host port 0.
    pub fn exchange(&mut self, now: Time, guests: &mut [Guest]) -> bool {
        for (index, guest) in guests.iter_mut().enumerate() {
            while let Some(transmit) = guest.poll_transmit(now) {
                self.switchboard.handle_datagram(now, in_page(index + 1), &transmit.bytes);
            }
        }
        self.work(now);
        let mut answered = false;
        while let Some(transmit) = self.switchboard.poll_transmit(now) {
            guests[usize::from(transmit.to.port()) - 1].handle_datagram(
                now,
                in_page(0),
                &transmit.bytes,
            );
            answered = true;
        }
        answered
    }

    pub fn handle_thought(&mut self, now: Time, thought: Thought) {
        let answer = match thought {
            Thought::Ready => {
                return self
                    .thinker
                    .iter()
                    .zip(&self.asked)
                    .for_each(|(thinker, (_, request))| thinker.ask(request));
            }
            Thought::Answer(answer) => answer,
            Thought::Failed => {
                (self.thinker, self.problem) = (None, Some(NO_THINKER));
                None
            }
        };
        if let Some((id, _)) = self.asked.take() {
            self.switchboard.handle_answer(now, id, answer);
        }
    }
}

pub fn in_page(port: usize) -> SocketAddr {
    (Ipv4Addr::UNSPECIFIED, port as u16).into()
}
