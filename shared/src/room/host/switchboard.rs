//! Many rooms behind one listener.

use std::net::SocketAddr;
use std::time::Duration;

use super::admission::{Admission, Entrance, Parked};
use super::io::{Input, Loaded, Output};
use super::limits::Limits;
use super::news::Cleared;
use super::room_host::{Host, RoomInput};
use super::rooms::Rooms;
use super::summary::Summary;
use super::watch::Watch;
use crate::games::Game;
use crate::link::{Delivery, Listener, Peer};
use crate::physical::Node;
use crate::room::wire::code::RoomCode;
use crate::room::wire::command::Command;
use crate::room::wire::denial::Denial;
use crate::room::wire::json::{Fields, encode};
use crate::room::wire::messages::{Draft, Request, ToHost};
use crate::room::wire::web::{Web, WebToHost};
use crate::time::earliest;
use crate::{Random, Time};

/// A parser's complaint can quote its input, so it is cut to this many characters.
const MAX_COMPLAINT: usize = 200;

/// A driver that is later than this for a deadline was stopped, as by sleep, and not merely busy.
const STALL: Duration = Duration::from_secs(2);

/// Hosts rooms. It has one way in and one way out.
///
/// A driver gives it each [`Input`] with [`handle`](Self::handle), carries out every [`Output`] that
/// [`poll_output`](Self::poll_output) then yields, and gives it a [`Timeout`](Input::Timeout) at
/// [`poll_timeout`](Self::poll_timeout). The other methods only look. For a host that keeps nothing,
/// [`InMemory`](super::InMemory) does the store's part.
pub struct Switchboard {
    listener: Listener,
    entrance: Entrance,
    rooms: Rooms,
    /// The rooms that are to be closed once they have been loaded.
    to_close: Vec<RoomCode>,
    /// The time of the last input.
    now: Time,
}

impl Switchboard {
    /// A switchboard with no rooms yet, offering `games`.
    pub fn new(games: &'static [Game], limits: Limits, mut random: Random) -> Self {
        Self {
            listener: Listener::new(limits.links, random.fork()),
            entrance: Entrance::default(),
            rooms: Rooms::new(games, limits, random),
            to_close: Vec::new(),
            now: Time::default(),
        }
    }

    /// Has `admission` decide who may try for a room.
    pub fn with_admission(mut self, admission: impl Admission + 'static) -> Self {
        self.entrance.admission = Some(Box::new(admission));
        self
    }

    /// Has `watch` told of every call into a game.
    pub fn with_watch(mut self, watch: impl Watch + 'static) -> Self {
        self.rooms.warden.watch = Some(Box::new(watch));
        self
    }

    /// Takes an input, and settles whatever follows from it.
    pub fn handle(&mut self, now: Time, input: Input<'_>) {
        self.forgive_any_stall(now);
        match input {
            Input::Datagram(from, bytes) => {
                self.listener.handle_datagram(now, from, bytes);
                self.receive();
            }
            Input::Timeout => {
                self.listener.handle_timeout(now);
                self.receive();
                self.rooms.handle_timeout(now);
            }
            Input::Loaded(room, loaded) => self.handle_loaded(room, loaded),
            Input::Stored(record) => self.rooms.handle_stored(now, record),
            Input::StoreDown(is_down) if is_down == self.rooms.store_is_down => {}
            Input::StoreDown(is_down) => {
                self.rooms.store_is_down = is_down;
                self.rooms.pass_to_all(now, || RoomInput::StoreDown(is_down));
                self.listener
                    .peers()
                    .for_each(|peer| self.rooms.reply(peer, Cleared::store_down(is_down)));
            }
            Input::Thought(id, thought) => self.rooms.handle_thought(now, id, thought),
            Input::Close(room) if self.rooms.host(room).is_some() => {
                self.rooms.pass(now, room, RoomInput::Close)
            }
            Input::Close(room) => {
                self.to_close.extend((!self.to_close.contains(&room)).then_some(room));
                self.entrance.load(&mut self.rooms, room);
            }
            Input::LeaseLost => {
                self.rooms.clear();
                self.entrance.clear();
                self.to_close.clear();
                self.hang_up();
            }
            Input::Date(date) => {
                self.rooms.set_epoch(now, (date.as_millis() as u64).saturating_sub(now.as_millis()))
            }
            Input::Runaway(call) => self.rooms.warden.runaways.push((call, now)),
            Input::SaveClocks => self.rooms.pass_to_all(now, || RoomInput::SaveClocks),
            Input::HangUp => self.hang_up(),
        }
        self.settle();
    }

    /// The next thing for the driver to do.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.rooms
            .outputs
            .pop_front()
            .or_else(|| self.listener.poll_transmit(self.now).map(Output::Transmit))
    }

    /// When the next [`Timeout`](Input::Timeout) is due. Ask after draining the output.
    pub fn poll_timeout(&self) -> Option<Time> {
        earliest([self.listener.poll_timeout(), self.rooms.poll_timeout()])
    }

    /// The rooms that are in memory.
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = RoomCode> {
        self.rooms.codes()
    }

    /// Whether a room is in memory, and a member has been in it since it was loaded. Only that keeps it from expiring.
    pub fn is_visited(&self, room: RoomCode) -> bool {
        self.rooms.host(room).is_some_and(Host::is_visited)
    }

    /// Describes a room, if it is in memory.
    pub fn summary(&self, room: RoomCode) -> Option<Summary> {
        Some(self.rooms.host(room)?.summary())
    }

    /// What a spectator would see of a room's turn game, for players who pass one device round.
    pub fn public_view(&self, room: RoomCode) -> Option<serde_json::Value> {
        self.rooms.host(room)?.public_view()
    }

    /// Whether this address has a link now.
    pub fn is_linked_to(&self, address: SocketAddr) -> bool {
        self.listener.is_proven(address)
    }

    /// Whether every guest has acknowledged all that it was sent.
    pub fn is_flushed(&self) -> bool {
        self.listener.is_flushed()
    }

    fn forgive_any_stall(&mut self, now: Time) {
        let stall = now - std::mem::replace(&mut self.now, now);
        if stall > STALL && self.poll_timeout().is_some_and(|deadline| now - deadline > STALL) {
            self.rooms.pass_to_all(now, || RoomInput::Stall(stall));
        }
    }

    fn handle_loaded(&mut self, room: RoomCode, loaded: Loaded) {
        let is_sound = match &loaded {
            Loaded::Records(records) => {
                records.is_empty() || self.rooms.restore(self.now, room, records)
            }
            other => *other != Loaded::Damaged,
        };
        self.rooms.outputs.extend((!is_sound).then_some(Output::Damaged));
        if self.to_close.extract_if(.., |other| *other == room).count() > 0 {
            match self.rooms.host(room) {
                Some(_) => self.rooms.pass(self.now, room, RoomInput::Close),
                None => self.rooms.outputs.push_back(Output::Closed(room, false)),
            }
        }
        for parked in self.entrance.take_parked(room) {
            match (&loaded, parked) {
                (Loaded::Elsewhere(_), Parked { peer, message: ToHost::Open(entry), .. }) => {
                    self.entrance.open(&mut self.rooms, peer, entry)
                }
                (&Loaded::Elsewhere(host), Parked { peer, .. }) => {
                    self.listener.close(peer);
                    self.rooms.outputs.push_back(Output::Redirect {
                        caller: peer.address(),
                        room,
                        host,
                    });
                }
                (_, parked) if self.rooms.room_of(parked.peer).is_some() => {
                    self.route(parked.peer, parked.message)
                }
                (_, parked) => {
                    self.entrance.handle_loaded(&mut self.rooms, self.now, parked, is_sound)
                }
            }
        }
        self.rooms.unload_if_unvisited(room);
    }

    fn receive(&mut self) {
        while let Some((peer, bytes)) = self.listener.receive_message() {
            match read(&bytes, self.rooms.limits.message_size) {
                Ok(message) => self.route(peer, message),
                Err(cause) => {
                    let id = Fields::parse(&bytes).and_then(|fields| fields.get("id")).ok();
                    self.rooms.reply(peer, Cleared::refused(id, Denial::Unreadable(cause)));
                }
            }
        }
        while let Some((peer, _)) = self.listener.poll_closed() {
            self.entrance.forget(peer);
            self.rooms.seekers.retain(|(seeker, _)| *seeker != peer);
            self.rooms.handle_departure(self.now, peer);
        }
    }

    fn route(&mut self, peer: Peer, message: ToHost) {
        let lag = self.listener.round_trip(peer).unwrap_or_default();
        match (self.rooms.room_of(peer), message) {
            (None, message) => {
                self.entrance.handle_message(&mut self.rooms, self.now, peer, message)
            }
            (Some(code), message) if !self.rooms.is_behind(code, &message) => {
                self.rooms.pass(self.now, code, RoomInput::Message(peer, message, lag))
            }
            (_, ToHost::Request(Request { id, .. })) => {
                self.rooms.reply(peer, Cleared::refused(id, Denial::StoreBehind))
            }
            // These wait for their answers, so the guest must call again and repeat them.
            (_, ToHost::Web(Web { message: WebToHost::Append(_) | WebToHost::Read(_), .. })) => {
                self.listener.close(peer)
            }
            _ => {}
        }
    }

    /// Passes on what the rooms have put out.
    fn settle(&mut self) {
        self.rooms.ask_thinkers(self.now);
        for (peer, entry) in std::mem::take(&mut self.rooms.seekers) {
            self.entrance.open(&mut self.rooms, peer, entry);
        }
        while let Some(letter) = self.rooms.letters.pop_front() {
            let bytes = encode(letter.message.message());
            for &to in letter.peers() {
                let sent = self.listener.send_message(to, letter.delivery, &bytes);
                // A guest that has fallen too far behind is cut off. It redials, and a snapshot catches it up.
                if sent.is_err() && letter.delivery == Delivery::Reliable {
                    self.listener.close(to);
                }
            }
        }
    }

    fn hang_up(&mut self) {
        self.listener
            .peers()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|peer| self.listener.close(peer));
    }
}

/// A message may have `most` bytes besides its move or its updates, which have limits of their own.
fn read(bytes: &[u8], most: usize) -> Result<ToHost, String> {
    let message = ToHost::decode(bytes);
    let move_bytes = match &message {
        // A peer may write each byte as an escape of up to three times the length.
        Ok(
            ToHost::Request(Request { command: Command::Move { text }, .. })
            | ToHost::Draft(Draft { text, .. }),
        ) => 3 * text.trim().len(),
        Ok(ToHost::Web(Web { message: WebToHost::Append(piece), .. })) => 3 * piece.text.len(),
        _ => 0,
    };
    if bytes.len() > most + move_bytes {
        return Err(format!("it is over {most} bytes"));
    }
    message.map_err(|fault| fault.to_string().chars().take(MAX_COMPLAINT).collect())
}
