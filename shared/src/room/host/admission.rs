//! Finds the room for a peer that is in none. If it is not in memory, the peer waits for the store.

use std::net::SocketAddr;

use super::authority::Host;
use super::record::Record;
use super::room::Room;
use super::switchboard::{Switchboard, busy};
use crate::Time;
use crate::games::Game;
use crate::link::Peer;
use crate::room::wire::messages::{Entry, ToGuest, ToHost};
use crate::room::{Reason, Refusal, RoomCode};

/// Messages that may wait for a room to load. Past this, guests are told to call again.
const MAX_PARKED: usize = 1024;

/// Limits that go by who is calling. A host sees every browser as the relay, so it must ask.
pub trait Admission: Send {
    /// Whether this caller may open another room now.
    fn may_open(&mut self, caller: SocketAddr) -> bool;
    /// Whether this caller may try a code. One that may not can still return with a token.
    fn may_try_code(&mut self, caller: SocketAddr) -> bool;
    /// Counts a code that led nowhere.
    fn note_wrong_code(&mut self, caller: SocketAddr);
}

pub(super) struct Parked {
    pub peer: Peer,
    room: RoomCode,
    message: ToHost,
}

impl Switchboard {
    /// The next room whose records are wanted. A new room's code is asked for too, lest it be taken.
    pub fn poll_load(&mut self) -> Option<RoomCode> {
        self.loads.pop_front()
    }

    /// Gives all that the store has of a room, which may be nothing, or `None` if it cannot be read.
    pub fn handle_loaded(&mut self, now: Time, room: RoomCode, records: Option<&[Record]>) {
        let is_sound =
            records.is_some_and(|records| records.is_empty() || self.restore(now, records).is_ok());
        let waiting: Vec<_> = self.parked.extract_if(.., |parked| parked.room == room).collect();
        for Parked { peer, message, .. } in waiting {
            let outcome = match message {
                ToHost::Open(_) if !is_sound || self.hosts.contains_key(&room) => {
                    self.find_code(peer, message)
                }
                ToHost::Join(_) | ToHost::Resume(_) if !is_sound => Err(Reason::UnknownRoom
                    .because("The relay cannot read this room from its store. Open a new room.")),
                ToHost::Open(_) | ToHost::Join(_) | ToHost::Resume(_)
                    if !self.whereabouts.contains_key(&peer) =>
                {
                    self.enter(now, peer, room, &message)
                }
                _ => {
                    self.handle_message(now, peer, message);
                    continue;
                }
            };
            self.refuse(peer, outcome);
        }
    }

    /// Answers a [`poll_load`](Self::poll_load) for a room that another host has. Those who wait for it
    /// are hung up on, and will call again. Gives their addresses, for the driver to forward them.
    #[doc(hidden)]
    pub fn handle_elsewhere(&mut self, room: RoomCode) -> Vec<SocketAddr> {
        let waiting: Vec<_> = self.parked.extract_if(.., |parked| parked.room == room).collect();
        let mut callers = Vec::new();
        for Parked { peer, message, .. } in waiting {
            if let ToHost::Open(_) = message {
                let outcome = self.find_code(peer, message);
                self.refuse(peer, outcome);
            } else {
                self.listener.close(peer);
                callers.push(peer.address());
            }
        }
        callers
    }

    pub(super) fn admit(&mut self, now: Time, peer: Peer, message: ToHost) {
        let outcome = self.find_room(now, peer, message);
        self.refuse(peer, outcome);
    }

    fn find_room(&mut self, now: Time, peer: Peer, message: ToHost) -> Result<(), Refusal> {
        if let Some(earlier) = self.parked.iter().find(|parked| parked.peer == peer) {
            return self.park(peer, earlier.room, message);
        }
        self.whereabouts.remove(&peer);
        let room = match &message {
            ToHost::Open(entry) => {
                self.room_for(entry)?;
                if self
                    .admission
                    .as_mut()
                    .is_some_and(|admission| !admission.may_open(peer.address()))
                {
                    return Err(too_many_rooms());
                }
                return self.find_code(peer, message);
            }
            ToHost::Join(_) if !self.may_try_code(peer) => return Err(too_many_codes()),
            ToHost::Join(entry) | ToHost::Resume(entry) => {
                entry.room.as_deref().unwrap_or_default().parse()?
            }
            // No `Shut`, which could overtake the real reason for a guest that was just sent out.
            _ => {
                let error = Reason::Malformed.because("Send open, join or resume first.");
                self.reply(peer, &ToGuest::Refused { id: message.id(), error });
                return Ok(());
            }
        };
        match self.hosts.contains_key(&room) {
            true => self.enter(now, peer, room, &message),
            false => self.park(peer, room, message),
        }
    }

    fn room_for(&self, open: &Entry) -> Result<Room, Refusal> {
        let seats = if open.quick { Some(2) } else { open.seats };
        Room::open(self.games, open.game.as_deref().unwrap_or_default(), seats, open.quick)
    }

    /// The oldest room in which someone is waiting for this quick match.
    fn stranger_for(&mut self, open: &Entry) -> Option<RoomCode> {
        let game = Game::find(self.games, open.game.as_deref().filter(|_| open.quick)?)?;
        self.quick_rooms.retain(|code| {
            self.hosts.get(code).is_some_and(|host| host.room.table.has_free_seat())
        });
        let suits = |host: &Host| {
            host.room.table.game.id == game.id
                && (host.opener().is_some() || host.recognise(open).is_some())
        };
        self.quick_rooms.iter().copied().find(|code| suits(&self.hosts[code]))
    }

    fn find_code(&mut self, peer: Peer, open: ToHost) -> Result<(), Refusal> {
        let mut room = RoomCode::draw(&mut self.random, self.limits.on_device);
        while self.hosts.contains_key(&room) {
            room = RoomCode::draw(&mut self.random, self.limits.on_device);
        }
        self.park(peer, room, open)
    }

    fn park(&mut self, peer: Peer, room: RoomCode, message: ToHost) -> Result<(), Refusal> {
        if self.parked.len().max(self.loads.len()) >= MAX_PARKED {
            return Err(busy());
        }
        if self.parked.iter().all(|parked| parked.room != room) {
            self.loads.push_back(room);
        }
        self.parked.push(Parked { peer, room, message });
        Ok(())
    }

    /// `room` is in memory, if it exists at all.
    fn enter(
        &mut self,
        now: Time,
        peer: Peer,
        room: RoomCode,
        message: &ToHost,
    ) -> Result<(), Refusal> {
        if let ToHost::Open(entry) = message
            && let Some(waiting) = self.stranger_for(entry)
        {
            self.hosts
                .get_mut(&waiting)
                .map_or(Ok(()), |host| host.handle_entry(now, peer, entry))?;
            self.whereabouts.insert(peer, waiting);
            self.drain(waiting);
            return Ok(());
        }
        let is_full = self.hosts.len() >= self.limits.rooms;
        match (message, self.hosts.get_mut(&room)) {
            (ToHost::Open(_), _) if is_full => {
                return Err(
                    Reason::Full.because("There is no space for another room. Try again later.")
                );
            }
            (ToHost::Open(entry), _) => {
                let state = self.room_for(entry)?;
                let mut host = Host::open(now, room, state, self.limits, self.random.fork());
                host.handle_entry(now, peer, entry)?;
                self.hosts.insert(room, host);
                self.quick_rooms.extend(entry.quick.then_some(room));
            }
            (_, Some(host)) if host.outbox.is_full() => return Err(busy()),
            (ToHost::Resume(entry), Some(host)) if host.recognise(entry).is_none() => {
                return Err(self.miss(
                    peer,
                    Reason::UnknownToken
                        .because("That token holds no place in this room. Join without it."),
                ));
            }
            (ToHost::Join(entry) | ToHost::Resume(entry), Some(host)) => {
                host.handle_entry(now, peer, entry)?
            }
            _ => {
                let advice = format!(
                    "There is no room {room}. It may have expired. Check the code, or open a new room."
                );
                return Err(self.miss(peer, Reason::UnknownRoom.because(advice)));
            }
        }
        self.whereabouts.insert(peer, room);
        self.drain(room);
        Ok(())
    }

    /// Past its limit a caller gets one answer for every miss, and so learns nothing of which rooms exist.
    fn miss(&mut self, peer: Peer, refusal: Refusal) -> Refusal {
        if !self.may_try_code(peer) {
            return too_many_codes();
        }
        if let Some(admission) = &mut self.admission {
            admission.note_wrong_code(peer.address());
        }
        refusal
    }

    fn may_try_code(&mut self, peer: Peer) -> bool {
        self.admission.as_mut().is_none_or(|admission| admission.may_try_code(peer.address()))
    }

    fn refuse(&mut self, peer: Peer, outcome: Result<(), Refusal>) {
        if let Err(error) = outcome {
            self.reply(peer, &ToGuest::Shut { error });
        }
    }
}

fn too_many_codes() -> Refusal {
    Reason::TooFast.because("Too many wrong codes have come from your address. Wait a minute.")
}

fn too_many_rooms() -> Refusal {
    Reason::TooFast.because("Too many rooms have been opened from your address. Wait a minute.")
}
