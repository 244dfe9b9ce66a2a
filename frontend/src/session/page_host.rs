//! A host that runs in the page. It is the relay's own switchboard, with the browser's storage as its
//! store and a web worker for its computer players.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use js_sys::Date;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use stringphone_shared::Time;
use stringphone_shared::physical::{Node, Transmit};
use stringphone_shared::room::{
    Guest, Input, Limits, Loaded, Output, Record, RoomCode, Switchboard, Token,
};

use super::computers::Computers;
use super::interface::Config;
use super::recent::save_key;
use super::signal::WorkerEvent;
use crate::browser::entropy;
use crate::browser::storage::Scope;

const NOT_SAVED: &str =
    "This browser cannot save the game. It will be lost if you reload or leave.";

/// What the browser stores, so that the room carries on after its tab has gone.
#[derive(Default, Serialize, Deserialize)]
pub struct Saved {
    /// Each person at this device has a token here.
    pub tokens: Vec<Token>,
    pub records: Vec<Record>,
}

impl Saved {
    pub fn room(&self) -> Option<RoomCode> {
        Some(self.records.last()?.room)
    }
}

pub struct PageHost {
    pub switchboard: Switchboard,
    pub saved: Saved,
    /// The room is saved under its route. It is not saved until it has one.
    pub query: Option<String>,
    pub computers: Computers,
    /// A message that the session takes, and shows to the person at this device.
    pub problem: Option<&'static str>,
    has_failed_to_save: bool,
    /// The text as this host last read or wrote it.
    last_text: Option<String>,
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
            last_text: query.as_deref().and_then(saved_text),
            saved: Saved::default(),
            query,
            computers: Computers::new(config.signals.clone()),
            problem: None,
            has_failed_to_save: false,
        }
    }

    /// Reads the room that was saved, if there is one. The switchboard asks for it when a guest does.
    pub fn load(&mut self) -> Option<RoomCode> {
        let json: Value =
            serde_json::from_slice(saved_text(self.query.as_ref()?)?.as_bytes()).ok()?;
        self.saved = Saved::deserialize(&json).ok()?;
        self.saved.room()
    }

    /// Carries out the switchboard's output, and gives the datagrams for the caller to send.
    pub fn flush(&mut self, now: Time) -> Vec<Transmit> {
        let (mut transmits, mut has_changed) = (Vec::new(), false);
        self.switchboard.handle(now, Input::Date(Duration::from_millis(Date::now() as u64)));
        while let Some(output) = self.switchboard.poll_output() {
            match output {
                Output::Transmit(transmit) => transmits.push(transmit),
                Output::Load(room) => {
                    let records = self.saved.records.iter().filter(|record| record.room == room);
                    self.switchboard.handle(
                        now,
                        Input::Loaded(room, Loaded::Records(records.cloned().collect())),
                    );
                }
                Output::Store(record) => {
                    self.switchboard.handle(now, Input::Stored(&record));
                    if record.is_checkpoint() {
                        self.saved.records.clear();
                    }
                    self.saved.records.push(record);
                    has_changed = true;
                }
                Output::Think(id, request) => self.computers.think(id, request),
                _ => {}
            }
        }
        if has_changed && !self.save() && !std::mem::replace(&mut self.has_failed_to_save, true) {
            self.problem = Some(NOT_SAVED);
        }
        self.computers.start_worker(now);
        transmits
    }

    /// Says whether another tab has played on in this room, whose moves must not be written over.
    pub fn is_overtaken(&self) -> bool {
        self.query.as_deref().is_some_and(|query| saved_text(query) != self.last_text)
    }

    /// Says whether the browser took it.
    pub fn save(&mut self) -> bool {
        let Some(query) = self.query.as_ref().filter(|_| !self.is_overtaken()) else { return true };
        let text = serde_json::to_string(&self.saved).expect("records are JSON");
        Scope::Browser.set(&save_key(query), &text).then(|| self.last_text = Some(text)).is_some()
    }

    /// Keeps the time that the present turn has used.
    pub fn save_clocks(&mut self, now: Time) {
        self.switchboard.handle(now, Input::SaveClocks);
    }

    /// Passes datagrams between the host and guests in this page once, and says whether the host
    /// had any to send. Guest `n` has port `n + 1`, and the host port 0.
    pub fn exchange(&mut self, now: Time, guests: &mut [Guest]) -> bool {
        for (index, guest) in guests.iter_mut().enumerate() {
            while let Some(transmit) = guest.poll_transmit(now) {
                self.switchboard
                    .handle(now, Input::Datagram(page_address(index + 1), &transmit.bytes));
            }
        }
        let transmits = self.flush(now);
        for Transmit { to, bytes } in &transmits {
            guests[usize::from(to.port()) - 1].handle_datagram(now, page_address(0), bytes);
        }
        !transmits.is_empty()
    }

    pub fn handle_worker_event(&mut self, now: Time, event: WorkerEvent) {
        if let Some((id, text)) = self.computers.handle_event(now, event) {
            self.switchboard.handle(now, Input::Thought(id, Ok(text)));
        }
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        [self.switchboard.poll_timeout(), self.computers.poll_timeout()].into_iter().flatten().min()
    }
}

/// Makes up an address for a host or a guest whose datagrams never leave the page.
pub fn page_address(port: usize) -> SocketAddr {
    (Ipv4Addr::UNSPECIFIED, port as u16).into()
}
