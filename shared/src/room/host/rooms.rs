//! The hosts that are in memory, and all that they have to store and to send.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use super::fault::{self, guard};
use super::limits::Limits;
use super::outbox::Output;
use super::room_host::Host;
use super::turn_timer::BotRequestId;
use crate::games::{BotRequest, Game};
use crate::link::Peer;
use crate::room::policy::quick_match::QuickMatch;
use crate::room::policy::starting::{self, Choice};
use crate::room::state::{self, Record, Room, Setup};
use crate::room::wire::code::RoomCode;
use crate::room::wire::command::Command;
use crate::room::wire::denial::Denial;
use crate::room::wire::messages::{Entry, Request, ToGuest, ToHost};
use crate::time::{Timers, earliest};
use crate::{Random, Time};

/// Records that may wait for the store, from all rooms, before commands are refused.
const MAX_UNSTORED: usize = 65_536;
/// Reports of faults that may wait for the driver. Later ones are dropped.
const MAX_FAULTS: usize = 64;

pub struct Rooms {
    pub records: VecDeque<Record>,
    pub outputs: VecDeque<Output>,
    /// Peers that waited for a quick match in one room, and now seek another.
    pub seekers: Vec<(Peer, Entry)>,
    pub faults: VecDeque<String>,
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
            faults: VecDeque::new(),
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
        let options = if open.quick { Default::default() } else { open.options.clone() };
        starting::setup_for(self.games, Choice { game, seats, clock: None, options }, open.quick)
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
        self.add_host(now, code, Room::new(setup, entry.quick), &[]);
        self.enter(now, code, peer, entry).inspect_err(|_| _ = self.hosts.remove(&code))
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
        self.guarded(now, code, None, |host| host.handle_entry(now, peer, entry))
            .unwrap_or(Ok(()))?;
        self.room_of.insert(peer, code);
        self.with_host(now, code, |_| ());
        Ok(())
    }

    pub fn restore(&mut self, now: Time, records: &[Record]) -> Result<RoomCode, Denial> {
        let code = records.last().ok_or(Denial::DamagedRoom)?.room;
        let state = guard(|| state::restore(self.games, records))
            .ok()
            .flatten()
            .ok_or(Denial::DamagedRoom)?;
        if !self.has(code) {
            self.add_host(now, code, state, records);
        }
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
                let (id, wanted) = match &message {
                    ToHost::Request(Request { id, command: Command::Move { text }, .. }) => {
                        (*id, Some(text.clone()))
                    }
                    other => (other.id(), None),
                };
                if self
                    .guarded(now, code, wanted.as_deref(), |host| {
                        host.handle_message(now, peer, message, lag)
                    })
                    .is_none()
                {
                    self.reply(peer, ToGuest::Refused { id, error: Denial::GameFailed.into() });
                }
                self.with_host(now, code, |_| ());
            }
        }
    }

    pub fn handle_departure(&mut self, now: Time, peer: Peer) {
        if let Some(code) = self.room_of.remove(&peer) {
            self.with_host(now, code, |host| host.handle_departure(now, peer));
        }
    }

    pub fn close(&mut self, now: Time, code: RoomCode) {
        self.with_host(now, code, |host| host.close(now));
        self.quick_match.update(code, None);
    }

    pub fn handle_answer(&mut self, now: Time, id: BotRequestId, answer: Option<String>) {
        self.with_host(now, id.room, |host| host.handle_answer(now, id, answer));
    }

    pub fn handle_bot_fault(&mut self, now: Time, id: BotRequestId, cause: &str) {
        if self.hosts.get(&id.room).is_some_and(|host| host.awaits(id)) {
            self.fail(now, id.room, cause, None);
            self.drain(id.room);
        }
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
                self.unload(code);
            } else {
                self.with_host(now, code, |host| host.handle_timeout(now));
            }
        }
    }

    /// Lets go of a room that was loaded for callers who all stayed outside.
    pub fn unload_if_unvisited(&mut self, code: RoomCode) {
        if self.host(code).is_some_and(|host| !host.is_visited() && host.unload_at().is_some()) {
            self.unload(code);
        }
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        self.timers.next()
    }

    pub fn poll_bot_request(&mut self, now: Time) -> Option<(BotRequestId, BotRequest)> {
        loop {
            let id = self.bot_turns.pop_front()?;
            match self.guarded(now, id.room, None, |host| host.bot_request(id)).flatten() {
                Some(request) => return Some((id, request)),
                None => self.drain(id.room),
            }
        }
    }

    pub fn store_is_down(&self) -> bool {
        self.store_is_down
    }

    /// Sends an answer that depends on no record.
    pub fn reply(&mut self, to: Peer, message: ToGuest) {
        self.outputs.push_back(Output::reliable(to, message));
    }

    /// Forgets every room, with all that was not yet stored.
    pub fn clear(&mut self) {
        *self = Self {
            store_is_down: self.store_is_down,
            ..Self::new(self.games, self.limits, self.random.fork())
        };
    }

    fn unload(&mut self, code: RoomCode) {
        self.hosts.remove(&code);
        self.timers.set(code, None);
        self.quick_match.update(code, None);
    }

    fn add_host(&mut self, now: Time, code: RoomCode, state: Room, records: &[Record]) {
        let host =
            Host::new(now, code, state, records, self.games, self.limits, self.random.fork());
        self.hosts.insert(code, Box::new(host));
        let is_down = self.store_is_down;
        self.guarded(now, code, None, |host| {
            host.load_game(now);
            if is_down {
                host.handle_store_down(now, true);
            }
        });
    }

    /// Has a host do something, and follows that up.
    fn with_host(&mut self, now: Time, code: RoomCode, work: impl FnOnce(&mut Host)) {
        self.guarded(now, code, None, work);
        self.pair_strangers(now, code);
        self.drain(code);
    }

    /// Gives `None` if there is no such host, or if its game panicked. `wanted` is the move in hand.
    fn guarded<T>(
        &mut self,
        now: Time,
        code: RoomCode,
        wanted: Option<&str>,
        work: impl FnOnce(&mut Host) -> T,
    ) -> Option<T> {
        let host = self.hosts.get_mut(&code)?;
        guard(|| work(host)).map_err(|cause| self.fail(now, code, &cause, wanted)).ok()
    }

    fn fail(&mut self, now: Time, code: RoomCode, cause: &str, wanted: Option<&str>) {
        let Some(host) = self.hosts.get_mut(&code) else { return };
        if self.faults.len() < MAX_FAULTS {
            self.faults.push_back(fault::report(&host.state().table, cause, wanted));
        }
        // A full lobby starts its match at once, which may fail in its turn. That one then ends for good.
        if guard(|| host.handle_fault(now)).is_err() {
            host.handle_fault(now);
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
