//! The hosts that are in memory. Each input to one passes through here, which keeps a panic within its room.

use std::collections::{HashMap, VecDeque};

use super::fault::{self, Warden, guard};
use super::io::Output;
use super::limits::Limits;
use super::live_room::LiveRoom;
use super::news::Cleared;
use super::outbox::Letter;
use super::room_host::{Host, RoomInput, RoomOutput};
use super::turn_timer::BotRequestId;
use super::watch::Call;
use crate::games::Game;
use crate::link::Peer;
use crate::room::policy::quick_match::QuickMatch;
use crate::room::policy::starting::{self, Choice};
use crate::room::state::{self, Record, Room, Setup};
use crate::room::wire::code::RoomCode;
use crate::room::wire::command::Command;
use crate::room::wire::denial::Denial;
use crate::room::wire::messages::{Entry, Request, ToHost};
use crate::room::wire::outcome::Status;
use crate::time::{Timers, earliest};
use crate::{Random, Time};

/// Records that may wait for the store, from all rooms, before commands are refused.
const MAX_UNSTORED: usize = 65_536;

pub struct Rooms {
    pub outputs: VecDeque<Output>,
    pub letters: VecDeque<Letter>,
    /// Peers that waited for a quick match in one room, and now seek another.
    pub seekers: Vec<(Peer, Box<Entry>)>,
    pub limits: Limits,
    pub store_is_down: bool,
    pub warden: Warden,
    games: &'static [Game],
    random: Random,
    epoch: Option<u64>,
    hosts: HashMap<RoomCode, Box<Host>>,
    room_of: HashMap<Peer, RoomCode>,
    quick_match: QuickMatch,
    /// The computers' turns that wait for a thinker, at most one for each room.
    bot_turns: VecDeque<BotRequestId>,
    thinking: usize,
    unstored: usize,
    timers: Timers<RoomCode>,
}

impl Rooms {
    pub fn new(games: &'static [Game], limits: Limits, random: Random) -> Self {
        Self {
            outputs: VecDeque::new(),
            letters: VecDeque::new(),
            seekers: Vec::new(),
            limits,
            store_is_down: false,
            warden: Warden::default(),
            games,
            random,
            epoch: None,
            hosts: HashMap::new(),
            room_of: HashMap::new(),
            quick_match: QuickMatch::default(),
            bot_turns: VecDeque::new(),
            thinking: 0,
            unstored: 0,
            timers: Timers::new(),
        }
    }

    pub fn codes(&self) -> impl ExactSizeIterator<Item = RoomCode> {
        self.hosts.keys().copied()
    }

    pub fn host(&self, code: RoomCode) -> Option<&Host> {
        self.hosts.get(&code).map(|host| &**host)
    }

    /// Whether the entry's token holds a place in the room.
    pub fn knows(&self, code: RoomCode, entry: &Entry) -> bool {
        let known = self.host(code).zip(entry.token.as_ref());
        known.is_some_and(|(host, token)| host.state().member_with(&token.hashed()).is_some())
    }

    /// The room in which the peer has a link.
    pub fn room_of(&self, peer: Peer) -> Option<RoomCode> {
        let code = *self.room_of.get(&peer)?;
        self.host(code)?.has_link(peer).then_some(code)
    }

    /// A code that no room in memory has. The store may still have it.
    pub fn draw_code(&mut self) -> RoomCode {
        loop {
            let code = RoomCode::draw(&mut self.random, self.limits.on_device);
            if self.host(code).is_none() {
                return code;
            }
        }
    }

    pub fn setup_for(&self, open: &Entry) -> Result<Setup, Denial> {
        // Strangers are paired by their game alone.
        let chosen = if open.quick { &Entry::default() } else { open };
        let choice = Choice {
            game: open.game.as_deref().unwrap_or_default(),
            seats: chosen.seats,
            clock: chosen.clock,
            options: chosen.options.clone(),
        };
        starting::setup_for(self.games, choice, open.quick)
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
        if self.warden.refuses_to_open(now, &setup.game) {
            return Err(Denial::GameFailed);
        }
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
        self.enter(now, code, peer, entry)
    }

    pub fn enter(
        &mut self,
        now: Time,
        code: RoomCode,
        peer: Peer,
        entry: &Entry,
    ) -> Result<(), Denial> {
        if self.host(code).ok_or(Denial::UnknownRoom(code))?.is_congested() {
            return Err(Denial::StoreBehind);
        }
        self.room_of.insert(peer, code);
        self.pass(now, code, RoomInput::Entry(peer, entry));
        Ok(())
    }

    /// Rebuilds a room from its records, and says whether they make one.
    pub fn restore(&mut self, now: Time, code: RoomCode, records: &[Record]) -> bool {
        if self.host(code).is_none() {
            let Ok(Some(state)) = guard(|| state::restore(self.games, records)) else {
                return false;
            };
            self.add_host(now, code, state, records);
            self.pass(now, code, RoomInput::Timeout);
        }
        true
    }

    /// Lets go of a room that was loaded or made for callers who all stayed outside.
    pub fn unload_if_unvisited(&mut self, code: RoomCode) {
        if self.host(code).is_some_and(|host| !host.is_visited() && host.unload_at().is_some()) {
            self.unload(code);
        }
    }

    /// Whether so much waits for the store that this message must not be read.
    pub fn is_behind(&self, code: RoomCode, message: &ToHost) -> bool {
        self.host(code).is_some_and(Host::is_congested)
            || (self.unstored >= MAX_UNSTORED
                && matches!(message, ToHost::Request(_) | ToHost::Web(_)))
    }

    pub fn handle_departure(&mut self, now: Time, peer: Peer) {
        if let Some(code) = self.room_of.remove(&peer) {
            self.pass(now, code, RoomInput::Departure(peer));
        }
    }

    pub fn handle_stored(&mut self, now: Time, record: &Record) {
        self.unstored = self.unstored.saturating_sub(1);
        self.pass(now, record.room, RoomInput::Stored(record.number));
    }

    pub fn handle_thought(
        &mut self,
        now: Time,
        id: BotRequestId,
        thought: Result<Option<String>, String>,
    ) {
        self.thinking = self.thinking.saturating_sub(1);
        match thought {
            Ok(text) => self.pass(now, id.room, RoomInput::Thought(id.turn, text)),
            Err(cause) if self.host(id.room).is_some_and(|host| host.awaits(id)) => {
                self.fail(now, id.room, &cause, None)
            }
            Err(_) => {}
        }
    }

    pub fn handle_timeout(&mut self, now: Time) {
        while let Some(code) = self.timers.pop_due(now) {
            match self.host(code).and_then(Host::unload_at).is_some_and(|time| time <= now) {
                true => self.unload(code),
                false => self.pass(now, code, RoomInput::Timeout),
            }
        }
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        self.timers.next()
    }

    /// Asks for computers' moves while there are thinkers to spare. Turns that have passed are dropped.
    pub fn ask_thinkers(&mut self, now: Time) {
        while self.thinking < self.limits.thinkers
            && let Some(id) = self.bot_turns.pop_front()
        {
            let Some(host) = self.hosts.get(&id.room) else { continue };
            self.warden.begin(|| call(self.games, id.room, host, None));
            let request = guard(|| host.bot_request(id));
            self.warden.end();
            match request {
                Ok(Some(request)) => {
                    self.thinking += 1;
                    self.outputs.push_back(Output::Think(id, request));
                }
                Ok(None) => {}
                Err(cause) => self.fail(now, id.room, &cause, None),
            }
        }
    }

    /// Sends an answer that depends on no record.
    pub fn reply(&mut self, to: Peer, message: Cleared) {
        self.letters.push_back(Letter::reliable(to, message));
    }

    /// Forgets every room, with all that was not yet stored.
    pub fn clear(&mut self) {
        let Self { store_is_down, thinking, epoch, .. } = *self;
        *self = Self {
            warden: std::mem::take(&mut self.warden),
            epoch,
            store_is_down,
            thinking,
            ..Self::new(self.games, self.limits, self.random.fork())
        };
    }

    /// The two clocks part when the machine sleeps, or when its date is set.
    pub fn set_epoch(&mut self, now: Time, epoch: u64) {
        if self.epoch.is_none_or(|old| old.abs_diff(epoch) > 2000) {
            self.epoch = Some(epoch);
            self.pass_to_all(now, || RoomInput::Epoch(epoch));
        }
    }

    pub fn pass_to_all(&mut self, now: Time, input: impl Fn() -> RoomInput<'static>) {
        self.codes().collect::<Vec<_>>().into_iter().for_each(|code| self.pass(now, code, input()));
    }

    /// Gives a room's host an input, and takes all its output.
    pub fn pass(&mut self, now: Time, code: RoomCode, input: RoomInput) {
        let Some(host) = self.hosts.get_mut(&code) else { return };
        let (asker, wanted) = match &input {
            RoomInput::Message(
                peer,
                ToHost::Request(Request { id, command: Command::Move { text }, .. }),
                _,
            ) => (Some((*peer, *id)), Some(text.clone())),
            RoomInput::Message(peer, other, _) => (Some((*peer, other.id())), None),
            _ => (None, None),
        };
        self.warden.begin(|| call(self.games, code, host, Some(&input)));
        let outcome = guard(|| host.handle(now, input));
        self.warden.end();
        match outcome {
            Ok(()) => self.collect(now, code),
            Err(cause) => {
                asker.into_iter().for_each(|(peer, id)| {
                    self.reply(peer, Cleared::refused(id, Denial::GameFailed))
                });
                self.fail(now, code, &cause, wanted.as_deref());
            }
        }
    }

    /// Ends a room's match after its game has panicked. `wanted` is the move that was in hand.
    fn fail(&mut self, now: Time, code: RoomCode, cause: &str, wanted: Option<&str>) {
        let Some(host) = self.hosts.get_mut(&code) else { return };
        self.outputs.push_back(Output::Fault(fault::report(&host.state().table, cause, wanted)));
        // A full lobby starts its match at once, which may fail in its turn. That one then ends for good.
        if guard(|| host.handle(now, RoomInput::Fault)).is_err() {
            host.handle(now, RoomInput::Fault);
        }
        self.collect(now, code);
    }

    fn collect(&mut self, now: Time, code: RoomCode) {
        let Some(host) = self.hosts.get_mut(&code) else { return };
        while let Some(output) = host.poll_output() {
            match output {
                RoomOutput::Store(record) => {
                    self.unstored += 1;
                    self.outputs.push_back(Output::Store(record));
                }
                RoomOutput::Send(letter) => self.letters.push_back(letter),
                RoomOutput::Think(id) => {
                    self.bot_turns.retain(|earlier| earlier.room != code);
                    self.bot_turns.push_back(id);
                }
                RoomOutput::Seek(peer, entry) => self.seekers.push((peer, entry)),
                RoomOutput::InUse(time) => self.outputs.push_back(Output::InUse(code, time)),
                RoomOutput::Desync => {
                    self.outputs.push_back(Output::Desync(host.state().table.setup.game.clone()))
                }
                RoomOutput::Closed => self.outputs.push_back(Output::Closed(code, true)),
            }
        }
        self.timers.set(code, earliest([host.poll_timeout(), host.unload_at()]));
        if (host.state().quick || host.state().is_closed)
            && let Some(vacated) = self.quick_match.update(code, host.lobby())
        {
            self.pass(now, vacated, RoomInput::Vacate);
        }
    }

    fn add_host(&mut self, now: Time, code: RoomCode, state: Room, records: &[Record]) {
        let runaway = self.warden.runaway_in(code, &state.table);
        let is_playing = state.table.status == Status::Playing;
        let mut room = LiveRoom::new(now, state, self.games, &self.limits);
        // The command that starts the next match will be sent again, and must not run away again.
        room.barred = runaway.clone().filter(|_| !is_playing);
        room.epoch = self.epoch;
        room.uptime.set_paused(now, self.store_is_down);
        let host = Host::new(now, code, room, records, self.limits, self.random.fork());
        self.hosts.insert(code, Box::new(host));
        match runaway {
            Some(_) => self.fail(now, code, "the rules did not return", None),
            None => self.pass(now, code, RoomInput::Start),
        }
    }

    fn unload(&mut self, code: RoomCode) {
        self.hosts.remove(&code);
        self.timers.set(code, None);
        self.quick_match.update(code, None);
    }
}

/// Between matches, the code that may run is that of the next one.
fn call(games: &'static [Game], code: RoomCode, host: &Host, input: Option<&RoomInput>) -> Call {
    let (state, table) = (host.state(), &host.state().table);
    let game = match input {
        Some(RoomInput::Message(
            _,
            ToHost::Request(Request { command: Command::Propose { game, .. }, .. }),
            _,
        )) => game,
        _ if table.status == Status::Playing => &table.setup.game,
        _ => &state.next_setup().game,
    };
    Call {
        game: Game::find(games, game).map_or("", |game| game.info.id).into(),
        place: (state.joined > 0).then_some((code, table.number)),
    }
}
