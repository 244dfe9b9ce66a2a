//! A host that runs in the page. It is the relay's own switchboard, with the tab's storage as its
//! store and a web worker for its computer players.

use std::net::{Ipv4Addr, SocketAddr};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use stringphone_shared::Time;
use stringphone_shared::games::BotRequest;
use stringphone_shared::physical::Node;
use stringphone_shared::room::{BotRequestId, Guest, Limits, Record, RoomCode, Switchboard, Token};
use yew::Callback;

use super::bot_worker::BotWorker;
use super::interface::Config;
use super::signal::{Signal, WorkerEvent};
use crate::browser::entropy;
use crate::browser::storage::Scope;

const WORKER_FAILED: &str =
    "The computer could not be fetched, so it moved at random. Check your connection.";

/// This is stored, so that the room carries on after a reload.
#[derive(Default, Serialize, Deserialize)]
pub struct Saved {
    /// Each person at this device has a token here.
    pub tokens: Vec<Token>,
    records: Vec<Record>,
}

pub struct PageHost {
    pub switchboard: Switchboard,
    pub saved: Saved,
    /// The session takes this, and shows it to the person at this device.
    pub problem: Option<&'static str>,
    pub storage_key: String,
    signals: Callback<Signal>,
    worker: Option<BotWorker>,
    pending_request: Option<(BotRequestId, BotRequest)>,
}

impl PageHost {
    pub fn new(storage_key: String, config: &Config) -> Self {
        let switchboard = Switchboard::new(config.games, Limits::on_device(), entropy());
        Self {
            switchboard,
            saved: Saved::default(),
            problem: None,
            storage_key,
            signals: config.signals.clone(),
            worker: None,
            pending_request: None,
        }
    }

    /// Rebuilds the room that was stored, if there is one.
    pub fn restore(&mut self, now: Time) -> Option<RoomCode> {
        let json: Value =
            serde_json::from_slice(Scope::Tab.get(&self.storage_key)?.as_bytes()).ok()?;
        self.saved = Saved::deserialize(&json).ok()?;
        self.switchboard.restore(now, &self.saved.records).ok()
    }

    /// Stores the new records, and gives the worker the next bot request if it is idle.
    pub fn flush(&mut self, now: Time) {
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
        if self.pending_request.is_none()
            && let Some(next) = self.switchboard.poll_bot_request()
        {
            self.pending_request = Some(next);
            if self.worker.is_some() {
                return self.handle_worker_event(now, WorkerEvent::Ready);
            }
            self.worker = BotWorker::start(&self.signals);
            if self.worker.is_none() {
                self.signals.emit(Signal::BotWorker(WorkerEvent::Failed));
            }
        }
    }

    pub fn save(&self) {
        Scope::Tab
            .set(&self.storage_key, &serde_json::to_string(&self.saved).expect("records are JSON"));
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
        let answer = match event {
            WorkerEvent::Ready => {
                return self
                    .worker
                    .iter()
                    .zip(&self.pending_request)
                    .for_each(|(worker, (_, request))| worker.ask(request));
            }
            WorkerEvent::Answer(answer) => answer,
            WorkerEvent::Failed => {
                (self.worker, self.problem) = (None, Some(WORKER_FAILED));
                None
            }
        };
        if let Some((id, _)) = self.pending_request.take() {
            self.switchboard.handle_answer(now, id, answer);
        }
    }
}

/// Makes up an address for a host or a guest whose datagrams never leave the page.
pub fn page_address(port: usize) -> SocketAddr {
    (Ipv4Addr::UNSPECIFIED, port as u16).into()
}
