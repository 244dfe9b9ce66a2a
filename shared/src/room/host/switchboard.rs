//! Many rooms behind one listener.

use std::collections::{HashMap, VecDeque};
use std::net::SocketAddr;
use std::time::Duration;

use super::admission::{Admission, Parked};
use super::authority::Host;
use super::limits::Limits;
use super::outbox::Output;
use super::record::Record;
use super::referee::BotRequestId;
use crate::games::{BotRequest, Game};
use crate::link::{Delivery, Listener, MAX_PIECE, Peer};
use crate::physical::{Node, Transmit};
use crate::room::wire::json::encode;
use crate::room::wire::messages::{ToGuest, ToHost};
use crate::room::{Reason, Refusal, RoomCode};
use crate::time::{Timers, earliest};
use crate::{Random, Time};

/// A parser's complaint can quote its input, so it is cut to this many characters.
const MAX_COMPLAINT: usize = 200;

/// Records that may wait for the store, from all rooms, before commands are refused.
const MAX_UNSTORED: usize = 65_536;

/// A driver that is later than this for a deadline was stopped, as by sleep, and not merely busy.
const STALL: Duration = Duration::from_secs(2);

/// Hosts rooms. Beside driving it as a [`Node`], the driver is its store:
/// - it stores each [`poll_record`](Self::poll_record), and then calls
///   [`handle_stored`](Self::handle_stored). Guests hear of nothing before that;
/// - it answers each [`poll_load`](Self::poll_load) with [`handle_loaded`](Self::handle_loaded).
///
/// [`store_in_memory`](Self::store_in_memory) does both for a host that keeps nothing.
///
/// The driver also thinks for computer players: it solves each [`poll_bot_request`](Self::poll_bot_request),
/// on another thread if it has one, and calls [`handle_answer`](Self::handle_answer).
pub struct Switchboard {
    pub(super) games: &'static [Game],
    pub(super) limits: Limits,
    pub(super) random: Random,
    pub(super) hosts: HashMap<RoomCode, Host>,
    pub(super) whereabouts: HashMap<Peer, RoomCode>,
    pub(super) admission: Option<Box<dyn Admission>>,
    pub(super) parked: Vec<Parked>,
    pub(super) loads: VecDeque<RoomCode>,
    /// Rooms in which someone may be waiting for a stranger.
    pub(super) quick_rooms: Vec<RoomCode>,
    bot_requests: VecDeque<BotRequestId>,
    last_driven: Time,
    pub(super) listener: Listener,
    timers: Timers<RoomCode>,
    records: VecDeque<Record>,
    store_is_down: bool,
}

impl Switchboard {
    /// A switchboard with no rooms yet, offering `games`.
    pub fn new(games: &'static [Game], limits: Limits, mut random: Random) -> Self {
        Self {
            listener: Listener::new(limits.links, random.fork()),
            games,
            limits,
            random,
            hosts: HashMap::new(),
            whereabouts: HashMap::new(),
            admission: None,
            parked: Vec::new(),
            loads: VecDeque::new(),
            quick_rooms: Vec::new(),
            bot_requests: VecDeque::new(),
            last_driven: Time::default(),
            timers: Timers::new(),
            records: VecDeque::new(),
            store_is_down: false,
        }
    }

    /// Has `admission` decide who may try for a room.
    #[doc(hidden)]
    pub fn set_admission(&mut self, admission: Box<dyn Admission>) {
        self.admission = Some(admission);
    }

    /// Rebuilds one room from all its records, in order.
    pub fn restore(&mut self, now: Time, records: &[Record]) -> Result<RoomCode, Refusal> {
        let host = Host::rebuild(now, self.games, self.limits, records, self.random.fork())?;
        let code = host.code;
        self.quick_rooms
            .extend((host.room.quick && host.room.table.has_free_seat()).then_some(code));
        self.hosts.entry(code).or_insert(host);
        self.drain(code);
        Ok(code)
    }

    /// The next record to store.
    pub fn poll_record(&mut self) -> Option<Record> {
        self.records.pop_front()
    }

    /// Says that `record` is stored, and with it every earlier one of its room.
    pub fn handle_stored(&mut self, record: &Record) {
        if let Some(host) = self.hosts.get_mut(&record.room) {
            host.outbox.handle_stored(record.number);
            self.drain(record.room);
        }
    }

    /// The next turn that a computer should think about. Each room has at most one that counts.
    pub fn poll_bot_request(&mut self) -> Option<(BotRequestId, BotRequest)> {
        let mut ids = std::iter::from_fn(|| self.bot_requests.pop_front());
        ids.find_map(|id| Some((id, self.hosts.get(&id.room)?.request(id)?)))
    }

    /// The name of [`poll_bot_request`](Self::poll_bot_request) in an earlier release.
    #[doc(hidden)]
    pub fn poll_puzzle(&mut self) -> Option<(BotRequestId, BotRequest)> {
        self.poll_bot_request()
    }

    /// Plays a computer's move, unless its turn has passed.
    pub fn handle_answer(&mut self, now: Time, id: BotRequestId, answer: Option<String>) {
        if let Some(host) = self.hosts.get_mut(&id.room) {
            host.handle_answer(now, id, answer);
            self.drain(id.room);
        }
    }

    /// Tells every guest that the store has failed, or that it works again.
    pub fn set_store_down(&mut self, down: bool) {
        if std::mem::replace(&mut self.store_is_down, down) != down {
            for peer in self.listener.peers().collect::<Vec<_>>() {
                self.reply(peer, &ToGuest::Held { held: down });
            }
        }
    }

    /// The memory store. Every record counts as stored at once, and there is nothing to load.
    pub fn store_in_memory(&mut self, now: Time) {
        while let Some(room) = self.poll_load() {
            self.handle_loaded(now, room, Some(&[]));
        }
        while let Some(record) = self.poll_record() {
            self.handle_stored(&record);
        }
    }

    /// The rooms that are in memory.
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = RoomCode> {
        self.hosts.keys().copied()
    }

    /// Whether this address has a link now.
    #[doc(hidden)]
    pub fn is_linked_to(&self, address: SocketAddr) -> bool {
        self.listener.is_proven(address)
    }

    /// Whether every guest has acknowledged all that it was sent.
    pub fn is_flushed(&self) -> bool {
        self.listener.is_flushed()
    }

    /// Forgets every room, with all that was not yet stored, because other hosts may have them now.
    #[doc(hidden)]
    pub fn abandon_rooms(&mut self) {
        self.hosts.clear();
        self.records.clear();
        self.parked.clear();
        self.hang_up();
    }

    /// Says goodbye on every link, so that guests redial at once and do not wait for a time-out.
    pub fn hang_up(&mut self) {
        for peer in self.listener.peers().collect::<Vec<_>>() {
            self.listener.close(peer);
        }
    }

    fn forgive_any_stall(&mut self, now: Time) {
        let stall = now - std::mem::replace(&mut self.last_driven, now);
        if stall > STALL && self.poll_timeout().is_some_and(|deadline| now - deadline > STALL) {
            self.hosts.values_mut().for_each(|host| host.watch.forgive(stall));
        }
    }

    fn route(&mut self, now: Time) {
        while let Some((peer, bytes)) = self.listener.receive_message() {
            let message = match bytes.len() > self.limits.message_size {
                true => Err(format!("it is over {} bytes", self.limits.message_size)),
                false => ToHost::decode(&bytes)
                    .map_err(|fault| fault.to_string().chars().take(MAX_COMPLAINT).collect()),
            };
            match message {
                Ok(message) => self.handle_message(now, peer, message),
                Err(complaint) => {
                    let error =
                        Reason::Malformed.because(format!("Unreadable message: {complaint}"));
                    self.reply(peer, &ToGuest::Refused { id: None, error });
                }
            }
        }
        while let Some((peer, _)) = self.listener.poll_closed() {
            self.parked.retain(|parked| parked.peer != peer);
            if let Some(code) = self.whereabouts.remove(&peer)
                && let Some(host) = self.hosts.get_mut(&code)
            {
                host.handle_departure(now, peer);
                self.drain(code);
            }
        }
    }

    pub(super) fn handle_message(&mut self, now: Time, peer: Peer, message: ToHost) {
        let host = self.whereabouts.get(&peer).and_then(|code| self.hosts.get_mut(code));
        match host.and_then(|host| host.audience.at(peer).is_some().then_some(host)) {
            Some(host)
                if matches!(message, ToHost::Request(_))
                    && (host.outbox.is_full() || self.records.len() >= MAX_UNSTORED) =>
            {
                self.reply(peer, &ToGuest::Refused { id: message.id(), error: busy() });
            }
            Some(host) if host.outbox.is_full() => {}
            Some(host) => {
                host.handle_message(
                    now,
                    peer,
                    message,
                    self.listener.round_trip(peer).unwrap_or_default(),
                );
                let code = host.code;
                self.drain(code);
            }
            None => {
                if self.store_is_down {
                    self.reply(peer, &ToGuest::Held { held: true });
                }
                self.admit(now, peer, message);
            }
        }
    }

    /// Takes all that a host has to store and to say, and notes its next deadline.
    pub(super) fn drain(&mut self, code: RoomCode) {
        let Some(host) = self.hosts.get_mut(&code) else { return };
        self.records.extend(std::iter::from_fn(|| host.outbox.poll_record()));
        if let Some(id) = host.wanted.take() {
            self.bot_requests.retain(|earlier| earlier.room != code);
            self.bot_requests.push_back(id);
        }
        while let Some(Output { to, delivery, message }) = host.outbox.poll_output() {
            send(&mut self.listener, to, delivery, &message);
        }
        self.timers.set(code, earliest([host.poll_timeout(), host.unload_at()]));
    }

    pub(super) fn reply(&mut self, peer: Peer, message: &ToGuest) {
        send(&mut self.listener, peer, Delivery::Reliable, message);
    }
}

/// A guest that has fallen too far behind is cut off. It redials, and a snapshot catches it up.
fn send(listener: &mut Listener, peer: Peer, delivery: Delivery, message: &ToGuest) {
    let bytes = encode(message);
    let delivery = if bytes.len() > MAX_PIECE { Delivery::Reliable } else { delivery };
    if listener.send_message(peer, delivery, &bytes).is_err() {
        listener.close(peer);
    }
}

pub(super) fn busy() -> Refusal {
    Reason::Busy.because("The room is waiting for its store. Try again in a moment.")
}

impl Node for Switchboard {
    fn handle_datagram(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        self.forgive_any_stall(now);
        self.listener.handle_datagram(now, from, bytes);
        self.route(now);
    }

    fn handle_timeout(&mut self, now: Time) {
        self.forgive_any_stall(now);
        self.listener.handle_timeout(now);
        self.route(now);
        while let Some(code) = self.timers.pop_due(now) {
            let Some(host) = self.hosts.get_mut(&code) else { continue };
            if host.unload_at().is_some_and(|time| time <= now) {
                self.hosts.remove(&code);
            } else {
                host.handle_timeout(now);
                self.drain(code);
            }
        }
    }

    fn poll_transmit(&mut self, now: Time) -> Option<Transmit> {
        self.listener.poll_transmit(now)
    }

    fn poll_timeout(&self) -> Option<Time> {
        earliest([self.listener.poll_timeout(), self.timers.next()])
    }
}
