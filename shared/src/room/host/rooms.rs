//! The hosts that are in memory, and all that they have to store and to send.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use super::limits::Limits;
use super::outbox::Output;
use super::room_host::Host;
use super::turn_timer::BotRequestId;
use crate::games::{BotRequest, Game};
use crate::link::{Delivery, Peer};
use crate::room::policy::quick_match::QuickMatch;
use crate::room::policy::starting::{self, Choice};
use crate::room::state::{self, Record, Room, Setup};
use crate::room::wire::code::RoomCode;
use crate::room::wire::denial::Denial;
use crate::room::wire::messages::{Entry, ToGuest, ToHost};
use crate::time::{Timers, earliest};
use crate::{Random, Time};

/// Records that may wait for the store, from all rooms, before commands are refused.
const MAX_UNSTORED: usize = 65_536;

pub struct Rooms {
    pub records: VecDeque<Record>,
    pub outputs: VecDeque<Output>,
    /// Peers that waited for a quick match in one room, and now seek another.
    pub seekers: Vec<(Peer, Entry)>,
    pub limits: Limits,
    games: &'static [Game],
    random: Random,
    hosts: HashMap<RoomCode, Box<Host>>,
    room_of: HashMap<Peer, RoomCode>,
    quick_match: QuickMatch,
    bot_turns: VecDeque<BotRequestId>,
    timers: Timers<RoomCode>,
    store_is_down: bool,
}

impl Rooms {
    pub fn new(games: &'static [Game], limits: Limits, random: Random) -> Self {
        Self {
            records: VecDeque::new(),
            outputs: VecDeque::new(),
            seekers: Vec::new(),
            limits,
            games,
            random,
            hosts: HashMap::new(),
            room_of: HashMap::new(),
            quick_match: QuickMatch::default(),
            bot_turns: VecDeque::new(),
            timers: Timers::new(),
            store_is_down: false,
        }
    }

    pub fn codes(&self) -> impl ExactSizeIterator<Item = RoomCode> {
        self.hosts.keys().copied()
    }

    pub fn has(&self, code: RoomCode) -> bool {
        self.hosts.contains_key(&code)
    }

    pub fn host(&self, code: RoomCode) -> Option<&Host> {
        self.hosts.get(&code).map(|host| &**host)
    }

    /// Whether the entry's token holds a place in the room.
    pub fn knows(&self, code: RoomCode, entry: &Entry) -> bool {
        let known = self.hosts.get(&code).zip(entry.token.as_ref());
        known.is_some_and(|(host, token)| host.state().member_with(&token.hashed()).is_some())
    }

    /// The room in which the peer has a link.
    pub fn room_of(&self, peer: Peer) -> Option<RoomCode> {
        self.room_of
            .get(&peer)
            .copied()
            .filter(|code| self.hosts.get(code).is_some_and(|host| host.has_link(peer)))
    }

    /// A code that no room in memory has. The store may still have it.
    pub fn draw_code(&mut self) -> RoomCode {
        loop {
            let code = RoomCode::draw(&mut self.random, self.limits.on_device);
            if !self.has(code) {
                return code;
            }
        }
    }

    pub fn setup_for(&self, open: &Entry) -> Result<Setup, Denial> {
        let (game, seats) =
            (open.game.as_deref().unwrap_or_default(), open.seats.filter(|_| !open.quick));
        starting::setup_for(self.games, Choice { game, seats, clock: None }, open.quick)
    }

    /// Opens a room with this code, unless the peer wants a quick match and a stranger is waiting.
    pub fn open(
        &mut self,
        now: Time,
        code: RoomCode,
        peer: Peer,
        entry: &Entry,
    ) -> Result<(), Denial> {
        let setup = self.setup_for(entry)?;
        // A guest sends its `open` again if the answer was lost.
        let own_lobby =
            || self.quick_match.rooms_for(&setup.game).find(|&lobby| self.knows(lobby, entry));
        let lobby =
            || own_lobby().or_else(|| self.quick_match.find(&setup.game, entry.device.clone()));
        if let Some(lobby) = entry.quick.then(lobby).flatten() {
            return self.enter(now, lobby, peer, entry);
        }
        if self.hosts.len() >= self.limits.rooms {
            return Err(Denial::NoSpaceForRoom);
        }
        let mut host = self.new_host(now, code, Room::new(setup, entry.quick), &[])?;
        host.handle_entry(now, peer, entry)?;
        self.hosts.insert(code, host);
        self.room_of.insert(peer, code);
        self.with_host(now, code, |_| ());
        Ok(())
    }

    pub fn enter(
        &mut self,
        now: Time,
        code: RoomCode,
        peer: Peer,
        entry: &Entry,
    ) -> Result<(), Denial> {
        let host = self.hosts.get_mut(&code).ok_or(Denial::UnknownRoom(code))?;
        if host.is_congested() {
            return Err(Denial::StoreBehind);
        }
        host.handle_entry(now, peer, entry)?;
        self.room_of.insert(peer, code);
        self.with_host(now, code, |_| ());
        Ok(())
    }

    pub fn restore(&mut self, now: Time, records: &[Record]) -> Result<RoomCode, Denial> {
        let code = records.last().ok_or(Denial::DamagedRoom)?.room;
        let state = state::restore(self.games, records).ok_or(Denial::DamagedRoom)?;
        let host = self.new_host(now, code, state, records)?;
        self.hosts.entry(code).or_insert(host);
        self.with_host(now, code, |host| host.handle_timeout(now));
        Ok(code)
    }

    /// Takes a message from a peer that is in the room with this code.
    pub fn handle_message(
        &mut self,
        now: Time,
        code: RoomCode,
        peer: Peer,
        message: ToHost,
        lag: Duration,
    ) {
        let is_congested = self.hosts.get(&code).is_some_and(|host| host.is_congested());
        match message {
            ToHost::Request(request) if is_congested || self.records.len() >= MAX_UNSTORED => {
                self.reply(
                    peer,
                    ToGuest::Refused { id: request.id, error: Denial::StoreBehind.into() },
                );
            }
            _ if is_congested => {}
            message => {
                self.with_host(now, code, |host| host.handle_message(now, peer, message, lag))
            }
        }
    }

    pub fn handle_departure(&mut self, now: Time, peer: Peer) {
        if let Some(code) = self.room_of.remove(&peer) {
            self.with_host(now, code, |host| host.handle_departure(now, peer));
        }
    }

    pub fn handle_answer(&mut self, now: Time, id: BotRequestId, answer: Option<String>) {
        self.with_host(now, id.room, |host| host.handle_answer(now, id, answer));
    }

    pub fn handle_stored(&mut self, record: &Record) {
        self.hosts.entry(record.room).and_modify(|host| host.handle_stored(record.number));
        self.drain(record.room);
    }

    /// Says whether this is a change.
    pub fn handle_store_down(&mut self, now: Time, is_down: bool) -> bool {
        let has_changed = std::mem::replace(&mut self.store_is_down, is_down) != is_down;
        for code in self.codes().take_while(|_| has_changed).collect::<Vec<_>>() {
            self.with_host(now, code, |host| host.handle_store_down(now, is_down));
        }
        has_changed
    }

    pub fn handle_stall(&mut self, stall: Duration) {
        self.hosts.values_mut().for_each(|host| host.handle_stall(stall));
    }

    pub fn handle_timeout(&mut self, now: Time) {
        while let Some(code) = self.timers.pop_due(now) {
            if self
                .hosts
                .get(&code)
                .and_then(|host| host.unload_at())
                .is_some_and(|time| time <= now)
            {
                self.hosts.remove(&code);
                self.quick_match.update(code, None);
            } else {
                self.with_host(now, code, |host| host.handle_timeout(now));
            }
        }
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        self.timers.next()
    }

    pub fn poll_bot_request(&mut self) -> Option<(BotRequestId, BotRequest)> {
        let mut ids = std::iter::from_fn(|| self.bot_turns.pop_front());
        ids.find_map(|id| Some((id, self.hosts.get(&id.room)?.bot_request(id)?)))
    }

    pub fn store_is_down(&self) -> bool {
        self.store_is_down
    }

    /// Sends an answer that depends on no record.
    pub fn reply(&mut self, to: Peer, message: ToGuest) {
        self.outputs.push_back(Output { to, delivery: Delivery::Reliable, message });
    }

    /// Forgets every room, with all that was not yet stored.
    pub fn clear(&mut self) {
        *self = Self {
            store_is_down: self.store_is_down,
            ..Self::new(self.games, self.limits, self.random.fork())
        };
    }

    fn new_host(
        &mut self,
        now: Time,
        code: RoomCode,
        state: Room,
        records: &[Record],
    ) -> Result<Box<Host>, Denial> {
        let host =
            Host::new(now, code, state, records, self.games, self.limits, self.random.fork());
        let mut host = host.ok_or(Denial::DamagedRoom)?;
        if self.store_is_down {
            host.handle_store_down(now, true);
        }
        Ok(Box::new(host))
    }

    /// Has a host do something, and follows that up.
    fn with_host(&mut self, now: Time, code: RoomCode, work: impl FnOnce(&mut Host)) {
        if let Some(host) = self.hosts.get_mut(&code) {
            work(host);
            self.pair_strangers(now, code);
            self.drain(code);
        }
    }

    fn pair_strangers(&mut self, now: Time, code: RoomCode) {
        let Some(host) = self.hosts.get(&code).filter(|host| host.state().quick) else { return };
        if let Some(vacated) = self.quick_match.update(code, host.lobby())
            && let Some(host) = self.hosts.get_mut(&vacated)
        {
            self.seekers.extend(host.vacate(now));
            self.quick_match.update(vacated, host.lobby());
            self.drain(vacated);
        }
    }

    /// Takes all that a host has to store and to say, and notes its next deadline.
    fn drain(&mut self, code: RoomCode) {
        let Some(host) = self.hosts.get_mut(&code) else { return };
        self.records.extend(std::iter::from_fn(|| host.poll_record()));
        self.outputs.extend(std::iter::from_fn(|| host.poll_output()));
        if let Some(id) = host.poll_bot_turn() {
            self.bot_turns.retain(|earlier| earlier.room != code);
            self.bot_turns.push_back(id);
        }
        self.timers.set(code, earliest([host.poll_timeout(), host.unload_at()]));
    }
}
