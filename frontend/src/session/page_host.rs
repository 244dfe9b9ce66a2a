//! A host that runs in the page. It is the relay's own switchboard, with the browser's storage as its
//! store and a web worker for its computer players.

use std::net::{Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use stringphone_shared::Time;
use stringphone_shared::physical::Node;
use stringphone_shared::room::{Guest, Limits, Record, RoomCode, Switchboard, Token};

use super::computers::Computers;
use super::interface::Config;
use super::recent::save_key;
use super::signal::WorkerEvent;
use crate::browser::entropy;
use crate::browser::storage::Scope;

const NOT_SAVED: &str =
    "This browser cannot save the game. It will be lost if you reload or leave.";

/// This is stored, so that the room carries on after its tab has gone.
#[derive(Default, Serialize, Deserialize)]
pub struct Saved {
    /// Each person at this device has a token here.
    pub tokens: Vec<Token>,
    pub records: Vec<Record>,
}

pub struct PageHost {
    pub switchboard: Switchboard,
    pub saved: Saved,
    /// The room is saved under its route. It is not saved until it has one.
    pub query: Option<String>,
    pub computers: Computers,
    /// The session takes this, and shows it to the person at this device.
    pub problem: Option<&'static str>,
    has_failed_to_save: bool,
}

/// Gives the text of the room that is saved for a route. The first release saved it in the tab.
pub fn saved_text(query: &str) -> Option<String> {
    let old_key = || query.replacen("?local=", "1.local.", 1).replacen("?room=", "1.hosted.", 1);
    Scope::Browser.get(&save_key(query)).or_else(|| Scope::Tab.get(&old_key()))
}

impl PageHost {
    pub fn new(query: Option<String>, limits: Limits, config: &Config) -> Self {
        Self {
            switchboard: Switchboard::new(config.games, limits, entropy()),
            saved: Saved::default(),
            query,
            computers: Computers::new(config.signals.clone()),
            problem: None,
            has_failed_to_save: false,
        }
    }

    /// Rebuilds the room that was saved, if there is one.
    pub fn restore(&mut self, now: Time) -> Option<RoomCode> {
        self.load()?;
        self.switchboard.restore(now, &self.saved.records).ok()
    }

    pub fn load(&mut self) -> Option<()> {
        let json: Value =
            serde_json::from_slice(saved_text(self.query.as_ref()?)?.as_bytes()).ok()?;
        self.saved = Saved::deserialize(&json).ok()?;
        Some(())
    }

    /// Stores the new records, and puts the computer players to work.
    pub fn flush(&mut self, now: Time) {
        while let Some(room) = self.switchboard.poll_load() {
            self.switchboard.handle_loaded(now, room, Some(&[]));
        }
        let mut has_changed = false;
        while let Some(record) = self.switchboard.poll_record() {
            self.switchboard.handle_stored(&record);
            if record.is_checkpoint() {
                self.saved.records.clear();
            }
            self.saved.records.push(record);
            has_changed = true;
        }
        if has_changed && !self.save() && !std::mem::replace(&mut self.has_failed_to_save, true) {
            self.problem = Some(NOT_SAVED);
        }
        self.computers.take_work(now, &mut self.switchboard);
    }

    /// Says whether the browser took it.
    pub fn save(&self) -> bool {
        let text = || serde_json::to_string(&self.saved).expect("records are JSON");
        self.query.as_ref().is_none_or(|query| Scope::Browser.set(&save_key(query), &text()))
    }

    /// Passes datagrams between the host and guests in this page once, and says whether the host
    /// had any to send. Guest `n` has port `n + 1`, and the host port 0.
    pub fn exchange(&mut self, now: Time, guests: &mut [Guest]) -> bool {
        for (index, guest) in guests.iter_mut().enumerate() {
            while let Some(transmit) = guest.poll_transmit(now) {
                self.switchboard.handle_datagram(now, page_address(index + 1), &transmit.bytes);
            }
        }
        self.flush(now);
        let mut answered = false;
        while let Some(transmit) = self.switchboard.poll_transmit(now) {
            guests[usize::from(transmit.to.port()) - 1].handle_datagram(
                now,
                page_address(0),
                &transmit.bytes,
            );
            answered = true;
        }
        answered
    }

    pub fn handle_worker_event(&mut self, now: Time, event: WorkerEvent) {
        self.computers.handle_event(now, event, &mut self.switchboard);
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        [self.switchboard.poll_timeout(), self.computers.poll_timeout()].into_iter().flatten().min()
    }
}

/// Makes up an address for a host or a guest whose datagrams never leave the page.
pub fn page_address(port: usize) -> SocketAddr {
    (Ipv4Addr::UNSPECIFIED, port as u16).into()
}
