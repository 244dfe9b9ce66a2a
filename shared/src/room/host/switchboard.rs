//! Many rooms behind one listener.

use std::net::SocketAddr;
use std::time::Duration;

use super::admission::{Admission, Entrance, Parked};
use super::limits::Limits;
use super::rooms::Rooms;
use super::summary::Summary;
use super::turn_timer::BotRequestId;
use crate::games::{BotRequest, Game};
use crate::link::{Delivery, Listener, Peer};
use crate::physical::{Node, Transmit};
use crate::room::state::Record;
use crate::room::wire::code::RoomCode;
use crate::room::wire::command::Command;
use crate::room::wire::denial::Denial;
use crate::room::wire::json::{Fields, encode};
use crate::room::wire::messages::{Request, ToGuest, ToHost};
use crate::room::wire::refusal::Refusal;
use crate::time::earliest;
use crate::{Random, Time};

/// A parser's complaint can quote its input, so it is cut to this many characters.
const MAX_COMPLAINT: usize = 200;

/// A driver that is later than this for a deadline was stopped, as by sleep, and not merely busy.
const STALL: Duration = Duration::from_secs(2);

/// Hosts rooms. Beside driving it as a [`Node`], the driver is its store:
/// - it stores each [`poll_record`](Self::poll_record), and then calls
///   [`handle_stored`](Self::handle_stored). Guests hear of nothing before that;
/// - it answers each [`poll_load`](Self::poll_load) with [`handle_loaded`](Self::handle_loaded).
///
/// [`store_in_memory`](Self::store_in_memory) does both for a host that keeps nothing.
///
/// The driver also thinks for computer players: it solves each
/// [`poll_bot_request`](Self::poll_bot_request), on another thread if it has one, and calls
/// [`handle_answer`](Self::handle_answer).
pub struct Switchboard {
    listener: Listener,
    entrance: Entrance,
    rooms: Rooms,
    last_driven: Time,
}

impl Switchboard {
    /// A switchboard with no rooms yet, offering `games`.
    pub fn new(games: &'static [Game], limits: Limits, mut random: Random) -> Self {
        Self {
            listener: Listener::new(limits.links, random.fork()),
            entrance: Entrance::default(),
            rooms: Rooms::new(games, limits, random),
            last_driven: Time::default(),
        }
    }

    /// Has `admission` decide who may try for a room.
    #[doc(hidden)]
    pub fn set_admission(&mut self, admission: Box<dyn Admission>) {
        self.entrance.admission = Some(admission);
    }

    /// Rebuilds one room from its records, in order. Those before its last checkpoint may be left out.
    pub fn restore(&mut self, now: Time, records: &[Record]) -> Result<RoomCode, Refusal> {
        let restored = self.rooms.restore(now, records);
        self.flush();
        Ok(restored?)
    }

    /// The next room whose records are wanted. A new room's code is asked for too, lest it be taken.
    pub fn poll_load(&mut self) -> Option<RoomCode> {
        self.entrance.loads.pop_front()
    }

    /// Gives all that the store has of a room, which may be nothing, or `None` if it cannot be read.
    pub fn handle_loaded(&mut self, now: Time, room: RoomCode, records: Option<&[Record]>) {
        let is_sound = records
            .is_some_and(|records| records.is_empty() || self.rooms.restore(now, records).is_ok());
        for parked in self.entrance.take_parked(room) {
            match self.rooms.room_of(parked.peer) {
                Some(_) => self.handle_message(now, parked.peer, parked.message),
                None => self.entrance.handle_loaded(&mut self.rooms, now, parked, is_sound),
            }
        }
        self.rooms.unload_if_unvisited(room);
        self.flush();
    }

    /// Answers a [`poll_load`](Self::poll_load) for a room that another host has. Those who wait for it
    /// are hung up on, and will call again. Gives their addresses, for the driver to forward them.
    #[doc(hidden)]
    pub fn handle_elsewhere(&mut self, room: RoomCode) -> Vec<SocketAddr> {
        let mut callers = Vec::new();
        for Parked { peer, message, .. } in self.entrance.take_parked(room) {
            if let ToHost::Open(entry) = message {
                self.entrance.open(&mut self.rooms, peer, entry);
            } else {
                self.listener.close(peer);
                callers.push(peer.address());
            }
        }
        self.flush();
        callers
    }

    /// The next record to store.
    pub fn poll_record(&mut self) -> Option<Record> {
        self.rooms.records.pop_front()
    }

    /// Says that `record` is stored, and with it every earlier one of its room.
    pub fn handle_stored(&mut self, record: &Record) {
        self.rooms.handle_stored(record);
        self.flush();
    }

    /// Says that the store has failed, or that it works again. Every guest is told, and no clock or
    /// deadline runs in between.
    pub fn handle_store_down(&mut self, now: Time, is_down: bool) {
        if self.rooms.handle_store_down(now, is_down) {
            self.listener
                .peers()
                .for_each(|peer| self.rooms.reply(peer, ToGuest::Held { held: is_down }));
            self.flush();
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

    /// The next turn that a computer should think about. Each room has at most one that counts.
    pub fn poll_bot_request(&mut self) -> Option<(BotRequestId, BotRequest)> {
        let request = self.rooms.poll_bot_request(self.last_driven);
        self.flush();
        request
    }

    /// Plays a computer's move, unless its turn has passed.
    pub fn handle_answer(&mut self, now: Time, id: BotRequestId, answer: Option<String>) {
        self.rooms.handle_answer(now, id, answer);
        self.flush();
    }

    /// Ends the match of a computer whose code has panicked, for this reason.
    pub fn handle_bot_fault(&mut self, now: Time, id: BotRequestId, cause: &str) {
        self.rooms.handle_bot_fault(now, id, cause);
        self.flush();
    }

    /// The next line for a log about a match that a panic in its game has ended. It names the game,
    /// and holds the moves that lead to the panic.
    pub fn poll_fault(&mut self) -> Option<String> {
        self.rooms.faults.pop_front()
    }

    /// The rooms that are in memory.
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = RoomCode> {
        self.rooms.codes()
    }

    /// Whether a room is in memory, and a member has been in it since it was loaded. Only that keeps it from expiring.
    #[doc(hidden)]
    pub fn is_visited(&self, room: RoomCode) -> bool {
        self.rooms.host(room).is_some_and(|host| host.is_visited())
    }

    /// Describes a room, if it is in memory.
    #[doc(hidden)]
    pub fn summary(&self, room: RoomCode) -> Option<Summary> {
        Some(self.rooms.host(room)?.summary())
    }

    /// Closes a room for good, and says whether it was in memory.
    #[doc(hidden)]
    pub fn close_room(&mut self, now: Time, room: RoomCode) -> bool {
        self.rooms.close(now, room);
        self.flush();
        self.rooms.has(room)
    }

    /// What a spectator would see of a room's turn game, for a screen that its players share.
    #[doc(hidden)]
    pub fn public_view(&self, room: RoomCode) -> Option<serde_json::Value> {
        self.rooms.host(room)?.public_view()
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
        self.rooms.clear();
        self.listener.peers().for_each(|peer| self.entrance.forget(peer));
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
            self.rooms.handle_stall(stall);
        }
    }

    fn receive(&mut self, now: Time) {
        while let Some((peer, bytes)) = self.listener.receive_message() {
            match read(&bytes, self.rooms.limits.message_size) {
                Ok(message) => self.handle_message(now, peer, message),
                Err(cause) => self.rooms.reply(
                    peer,
                    ToGuest::Refused {
                        id: Fields::parse(&bytes).and_then(|fields| fields.get("id")).ok(),
                        error: Denial::Unreadable(cause).into(),
                    },
                ),
            }
            self.flush();
        }
        while let Some((peer, _)) = self.listener.poll_closed() {
            self.entrance.forget(peer);
            self.rooms.handle_departure(now, peer);
            self.flush();
        }
    }

    fn handle_message(&mut self, now: Time, peer: Peer, message: ToHost) {
        let lag = self.listener.round_trip(peer).unwrap_or_default();
        match self.rooms.room_of(peer) {
            Some(code) => self.rooms.handle_message(now, code, peer, message, lag),
            None => self.entrance.handle_message(&mut self.rooms, now, peer, message),
        }
    }

    /// Passes on what the rooms have put out.
    fn flush(&mut self) {
        for (peer, entry) in std::mem::take(&mut self.rooms.seekers) {
            self.entrance.open(&mut self.rooms, peer, entry);
        }
        while let Some(output) = self.rooms.outputs.pop_front() {
            let bytes = encode(&output.message);
            for &to in output.peers() {
                let sent = self.listener.send_message(to, output.delivery, &bytes);
                // A guest that has fallen too far behind is cut off. It redials, and a snapshot catches it up.
                if sent.is_err() && output.delivery == Delivery::Reliable {
                    self.listener.close(to);
                }
            }
        }
    }
}

/// A message may have `most` bytes besides its move, whose length is for the game to limit.
fn read(bytes: &[u8], most: usize) -> Result<ToHost, String> {
    let message = ToHost::decode(bytes);
    let move_bytes = match &message {
        // A peer may write each byte as an escape of up to three times the length.
        Ok(ToHost::Request(Request { command: Command::Move { text }, .. })) => {
            3 * text.trim().len()
        }
        _ => 0,
    };
    if bytes.len() > most + move_bytes {
        return Err(format!("it is over {most} bytes"));
    }
    message.map_err(|fault| fault.to_string().chars().take(MAX_COMPLAINT).collect())
}

impl Node for Switchboard {
    fn handle_datagram(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        self.forgive_any_stall(now);
        self.listener.handle_datagram(now, from, bytes);
        self.receive(now);
    }

    fn handle_timeout(&mut self, now: Time) {
        self.forgive_any_stall(now);
        self.listener.handle_timeout(now);
        self.receive(now);
        self.rooms.handle_timeout(now);
        self.flush();
    }

    fn poll_transmit(&mut self, now: Time) -> Option<Transmit> {
        self.listener.poll_transmit(now)
    }

    fn poll_timeout(&self) -> Option<Time> {
        earliest([self.listener.poll_timeout(), self.rooms.poll_timeout()])
    }
}
