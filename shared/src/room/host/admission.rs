//! Finds the room for a peer that is in none. If it is not in memory, the peer waits for the store.

use std::collections::HashSet;
use std::net::SocketAddr;

use super::io::Output;
use super::news::Cleared;
use super::rooms::Rooms;
use crate::Time;
use crate::link::Peer;
use crate::room::wire::code::RoomCode;
use crate::room::wire::denial::Denial;
use crate::room::wire::messages::{Entry, ToHost};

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

/// A message that waits for a room to load.
pub struct Parked {
    pub peer: Peer,
    pub message: ToHost,
    room: RoomCode,
}

/// The way in for peers that are in no room.
#[derive(Default)]
pub struct Entrance {
    pub admission: Option<Box<dyn Admission>>,
    /// The rooms that the store has been asked for.
    loading: HashSet<RoomCode>,
    parked: Vec<Parked>,
}

impl Entrance {
    pub fn handle_message(&mut self, rooms: &mut Rooms, now: Time, peer: Peer, message: ToHost) {
        if rooms.store_is_down {
            rooms.reply(peer, Cleared::store_down(true));
        }
        let outcome = self.find_room(rooms, now, peer, message);
        refuse(rooms, peer, outcome);
    }

    /// Goes on with an entry whose room the store has answered for. `is_sound` is false if its
    /// records could not be read.
    pub fn handle_loaded(&mut self, rooms: &mut Rooms, now: Time, parked: Parked, is_sound: bool) {
        let Parked { peer, message, room } = parked;
        let outcome = match message {
            ToHost::Open(entry) if !is_sound || rooms.host(room).is_some() => {
                return self.open(rooms, peer, entry);
            }
            ToHost::Open(entry) => rooms.open(now, room, peer, &entry),
            ToHost::Join(_) | ToHost::Resume(_) if !is_sound => Err(Denial::DamagedRoom),
            message => self.enter(rooms, now, peer, room, message),
        };
        refuse(rooms, peer, outcome);
    }

    /// Draws a code for a new room, and asks the store whether it is free.
    pub fn open(&mut self, rooms: &mut Rooms, peer: Peer, entry: Box<Entry>) {
        let room = rooms.draw_code();
        let outcome = self.park(rooms, peer, room, ToHost::Open(entry));
        refuse(rooms, peer, outcome);
    }

    /// Asks the store for a room, unless it has been asked already.
    pub fn load(&mut self, rooms: &mut Rooms, room: RoomCode) {
        rooms.outputs.extend(self.loading.insert(room).then_some(Output::Load(room)));
    }

    /// Takes the messages that wait for a room which the store has answered for, oldest first.
    pub fn take_parked(&mut self, room: RoomCode) -> Vec<Parked> {
        self.loading.remove(&room);
        self.parked.extract_if(.., |parked| parked.room == room).collect()
    }

    pub fn forget(&mut self, peer: Peer) {
        self.parked.retain(|parked| parked.peer != peer);
    }

    /// Forgets all that waits for the store.
    pub fn clear(&mut self) {
        (self.loading, self.parked) = Default::default();
    }

    fn find_room(
        &mut self,
        rooms: &mut Rooms,
        now: Time,
        peer: Peer,
        message: ToHost,
    ) -> Result<(), Denial> {
        if let Some(earlier) = self.parked.iter().find(|parked| parked.peer == peer) {
            return self.park(rooms, peer, earlier.room, message);
        }
        let room = match &message {
            ToHost::Open(entry) => {
                rooms.setup_for(entry)?;
                let may_open =
                    self.admission.as_mut().is_none_or(|limits| limits.may_open(peer.address()));
                may_open.then(|| rooms.draw_code()).ok_or(Denial::TooManyRooms)?
            }
            ToHost::Join(_) if !self.may_try_code(peer) => return Err(Denial::TooManyCodes),
            ToHost::Join(entry) | ToHost::Resume(entry) => {
                entry.room.as_deref().unwrap_or_default().parse()?
            }
            other => return refuse_message(rooms, peer, other),
        };
        match rooms.host(room).is_some() {
            true => self.enter(rooms, now, peer, room, message),
            false => self.park(rooms, peer, room, message),
        }
    }

    /// The room is in memory, if it exists at all.
    fn enter(
        &mut self,
        rooms: &mut Rooms,
        now: Time,
        peer: Peer,
        room: RoomCode,
        message: ToHost,
    ) -> Result<(), Denial> {
        match message {
            // This answer does not say whether the room exists, so it need not count as a guess.
            ToHost::Resume(entry) if entry.peek && !rooms.knows(room, &entry) => {
                Err(Denial::NothingToPeekAt)
            }
            ToHost::Join(_) | ToHost::Resume(_) if rooms.host(room).is_none() => {
                Err(self.miss(peer, Denial::UnknownRoom(room)))
            }
            ToHost::Resume(entry) if !rooms.knows(room, &entry) => {
                Err(self.miss(peer, Denial::UnknownToken))
            }
            ToHost::Join(entry) | ToHost::Resume(entry) => rooms.enter(now, room, peer, &entry),
            other => refuse_message(rooms, peer, &other),
        }
    }

    fn park(
        &mut self,
        rooms: &mut Rooms,
        peer: Peer,
        room: RoomCode,
        message: ToHost,
    ) -> Result<(), Denial> {
        if self.parked.len().max(self.loading.len()) >= MAX_PARKED {
            return Err(Denial::StoreBehind);
        }
        self.load(rooms, room);
        self.parked.push(Parked { peer, room, message });
        Ok(())
    }

    /// Past its limit a caller gets one answer for every miss, and so learns nothing of which rooms exist.
    fn miss(&mut self, peer: Peer, denial: Denial) -> Denial {
        if !self.may_try_code(peer) {
            return Denial::TooManyCodes;
        }
        self.admission.iter_mut().for_each(|limits| limits.note_wrong_code(peer.address()));
        denial
    }

    fn may_try_code(&mut self, peer: Peer) -> bool {
        self.admission.as_mut().is_none_or(|limits| limits.may_try_code(peer.address()))
    }
}

fn refuse(rooms: &mut Rooms, peer: Peer, outcome: Result<(), Denial>) {
    if let Err(denial) = outcome {
        rooms.reply(peer, Cleared::shut(denial));
    }
}

/// No `Shut` is sent here, since it could overtake the real reason for a guest that was just sent out.
fn refuse_message(rooms: &mut Rooms, peer: Peer, message: &ToHost) -> Result<(), Denial> {
    rooms.reply(peer, Cleared::refused(message.id(), Denial::NotInRoom));
    Ok(())
}
