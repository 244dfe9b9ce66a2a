//! Many rooms behind one listener.

use std::collections::{HashMap, VecDeque};
use std::net::SocketAddr;

use super::authority::Host;
use super::limits::Limits;
use super::outbox::Output;
use super::record::Record;
use super::room::Room;
use crate::games::Game;
use crate::link::{Delivery, Listener, MAX_PIECE, Peer};
use crate::physical::{Node, Transmit};
use crate::room::wire::json::encode;
use crate::room::wire::messages::{Entry, ToGuest, ToHost};
use crate::room::{Reason, Refusal, RoomCode};
use crate::time::{Timers, earliest};
use crate::{Random, Time};

/// A parser's complaint can quote its input, so it is cut to this many characters.
const MAX_COMPLAINT: usize = 200;

/// Hosts rooms. Beside driving it as a [`Node`], the driver must store each
/// [`poll_record`](Self::poll_record) and then call [`handle_stored`](Self::handle_stored): guests
/// hear of nothing before that.
pub struct Switchboard {
    listener: Listener,
    games: &'static [Game],
    limits: Limits,
    random: Random,
    hosts: HashMap<RoomCode, Host>,
    whereabouts: HashMap<Peer, RoomCode>,
    timers: Timers<RoomCode>,
    /// Bounded by the hosts, which refuse work while too much waits for the store.
    records: VecDeque<Record>,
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
            timers: Timers::new(),
            records: VecDeque::new(),
        }
    }

    /// Rebuilds one room from all its records, in order.
    pub fn restore(&mut self, now: Time, records: &[Record]) -> Result<RoomCode, Refusal> {
        let host = Host::rebuild(now, self.games, self.limits, records, self.random.fork())?;
        let code = host.code;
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

    /// The memory store. The rooms are in memory already, so every record counts as stored at once.
    pub fn store_in_memory(&mut self) {
        while let Some(record) = self.poll_record() {
            self.handle_stored(&record);
        }
    }

    /// How many rooms there are.
    pub fn rooms(&self) -> usize {
        self.hosts.len()
    }

    /// Says goodbye on every link, so that guests redial at once and do not wait for a time-out.
    pub fn hang_up(&mut self) {
        for peer in self.listener.peers().collect::<Vec<_>>() {
            self.listener.close(peer);
        }
    }

    fn route(&mut self, now: Time) {
        while let Some((peer, bytes)) = self.listener.receive_message() {
            match ToHost::decode(&bytes) {
                Ok(message) => self.handle_message(now, peer, message),
                Err(fault) => {
                    let complaint: String = fault.to_string().chars().take(MAX_COMPLAINT).collect();
                    let error =
                        Reason::Malformed.because(format!("Unreadable message: {complaint}"));
                    self.reply(peer, &ToGuest::Refused { id: None, error });
                }
            }
        }
        while let Some((peer, _)) = self.listener.poll_closed() {
            if let Some(code) = self.whereabouts.remove(&peer)
                && let Some(host) = self.hosts.get_mut(&code)
            {
                host.handle_departure(now, peer);
                self.drain(code);
            }
        }
    }

    fn handle_message(&mut self, now: Time, peer: Peer, message: ToHost) {
        let host = self.whereabouts.get(&peer).and_then(|code| self.hosts.get_mut(code));
        match host.and_then(|host| host.audience.at(peer).is_some().then_some(host)) {
            Some(host) if host.outbox.is_full() => {
                self.reply(peer, &ToGuest::Refused { id: message.id(), error: busy() });
            }
            Some(host) => {
                host.handle_message(now, peer, message);
                let code = host.code;
                self.drain(code);
            }
            None => match self.enter(now, peer, &message) {
                Ok(code) => {
                    self.whereabouts.insert(peer, code);
                    self.drain(code);
                }
                Err(error) => self.reply(peer, &ToGuest::Shut { error }),
            },
        }
    }

    fn enter(&mut self, now: Time, peer: Peer, message: &ToHost) -> Result<RoomCode, Refusal> {
        let entry = match message {
            ToHost::Open(entry) => return self.open(now, peer, entry),
            ToHost::Join(entry) | ToHost::Resume(entry) => entry,
            _ => return Err(Reason::Malformed.because("Send open, join or resume first.")),
        };
        let code: RoomCode = entry.room.as_deref().unwrap_or_default().parse()?;
        let Some(host) = self.hosts.get_mut(&code) else {
            let message = format!(
                "There is no room {code}. It may have closed. Check the code, or open a new room."
            );
            return Err(Reason::UnknownRoom.because(message));
        };
        if host.outbox.is_full() {
            return Err(busy());
        }
        if matches!(message, ToHost::Resume(_)) && host.recognise(entry).is_none() {
            return Err(Reason::UnknownToken
                .because("That token holds no place in this room. Join without it."));
        }
        host.handle_entry(now, peer, entry).map(|()| code)
    }

    fn open(&mut self, now: Time, peer: Peer, entry: &Entry) -> Result<RoomCode, Refusal> {
        let room = Room::open(self.games, entry.game.as_deref().unwrap_or_default(), entry.seats)?;
        if self.hosts.len() >= self.limits.rooms {
            return Err(
                Reason::Full.because("There is no space for another room. Try again later.")
            );
        }
        let mut code = RoomCode::draw(&mut self.random);
        while self.hosts.contains_key(&code) {
            code = RoomCode::draw(&mut self.random);
        }
        let mut host = Host::open(now, code, room, self.games, self.limits, self.random.fork());
        host.handle_entry(now, peer, entry)?;
        self.hosts.insert(code, host);
        Ok(code)
    }

    /// Takes all that a host has to store and to say, and notes its next deadline.
    fn drain(&mut self, code: RoomCode) {
        let Some(host) = self.hosts.get_mut(&code) else { return };
        self.records.extend(std::iter::from_fn(|| host.outbox.poll_record()));
        while let Some(Output { to, delivery, message }) = host.outbox.poll_output() {
            send(&mut self.listener, to, delivery, &message);
        }
        let expiry = host.audience.empty_since().map(|since| since + self.limits.idle);
        self.timers.set(code, earliest([host.poll_timeout(), expiry]));
    }

    fn reply(&mut self, peer: Peer, message: &ToGuest) {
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

fn busy() -> Refusal {
    Reason::Busy.because("The room is waiting for its store. Try again in a moment.")
}

impl Node for Switchboard {
    fn handle_datagram(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        self.listener.handle_datagram(now, from, bytes);
        self.route(now);
    }

    fn handle_timeout(&mut self, now: Time) {
        self.listener.handle_timeout(now);
        self.route(now);
        while let Some(code) = self.timers.pop_due(now) {
            let Some(host) = self.hosts.get_mut(&code) else { continue };
            if host.audience.empty_since().is_some_and(|since| since + self.limits.idle <= now) {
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
