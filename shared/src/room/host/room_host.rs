//! The host of one room. A command goes one way through it: decide, apply, store, tell.

use std::time::Duration;

use serde_json::Value;

use super::audience::{Attendee, Audience};
use super::journal::Journal;
use super::limits::Limits;
use super::live_room::LiveRoom;
use super::news::{self, News, Scene};
use super::outbox::{Outbox, Output};
use super::play::Play;
use super::summary::Summary;
use super::turn_timer::BotRequestId;
use crate::games::{BotRequest, Game};
use crate::link::Peer;
use crate::room::policy::quick_match::Lobby;
use crate::room::policy::{self, Newcomer, Situation, door, members, turn_limit};
use crate::room::state::{Event, Record, Room};
use crate::room::wire::code::{RoomCode, Token};
use crate::room::wire::command::{Command, MAX_POINTER};
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::messages::{Entry, Request, ToGuest, ToHost};
use crate::room::wire::outcome::{Ending, Status};
use crate::room::wire::ticks::Steer;
use crate::time::earliest;
use crate::{Random, Time};

const CHAT_INTERVAL: Duration = Duration::from_millis(500);
const CHAT_BURST: u32 = 20;
const EXTRA_REPLY_INTERVAL: Duration = Duration::from_millis(250);
const EXTRA_REPLY_BURST: u32 = 4;

pub struct Host {
    code: RoomCode,
    room: LiveRoom,
    audience: Audience,
    journal: Journal,
    outbox: Outbox,
    limits: Limits,
    random: Random,
    bot_turn: Option<BotRequestId>,
    deadline: Option<Time>,
    last_departure: Time,
    /// Whether a member has come in since the room was loaded. A peek or a refused call is no visit.
    is_visited: bool,
}

impl Host {
    /// `records` are those that the state came from.
    pub fn new(
        now: Time,
        code: RoomCode,
        state: Room,
        records: &[Record],
        games: &'static [Game],
        limits: Limits,
        random: Random,
    ) -> Self {
        Self {
            code,
            room: LiveRoom::new(now, state, games, &limits),
            audience: Audience::default(),
            journal: Journal::after(code, records),
            outbox: Outbox::new(records.last().map_or(0, |record| record.number)),
            limits,
            random,
            bot_turn: None,
            deadline: None,
            last_departure: now,
            is_visited: false,
        }
    }

    /// Runs the game's rules up to the stored position. Call it before anything else.
    pub fn load_game(&mut self, now: Time) {
        self.room.load_game(now);
    }

    /// Ends the match, after its game has panicked in the middle of another call.
    pub fn handle_fault(&mut self, now: Time) {
        self.room.play = Play::Closed(Ending::Fault);
        self.journal.start_afresh();
        self.record(now, Vec::new());
        self.tell(now, News::Everything);
        self.look_ahead(now);
    }

    /// Sends everyone out. The checkpoint that follows takes the room's records out of the store.
    pub fn close(&mut self, now: Time) {
        let members: Vec<_> =
            self.audience.attendees.iter().map(|attendee| attendee.member).collect();
        self.journal.start_afresh();
        self.record(now, vec![Event::Closed]);
        members.into_iter().for_each(|member| self.shut_out(now, member, Denial::Closed));
        self.answer_door(now);
        self.look_ahead(now);
    }

    /// Lets a peer in, as the member whose token it has or else as a new one, who may first have to knock.
    pub fn handle_entry(&mut self, now: Time, peer: Peer, entry: &Entry) -> Result<(), Denial> {
        let token = entry.token.clone().unwrap_or_else(|| Token::draw(&mut self.random));
        let hash = token.hashed();
        // A newcomer who calls again takes the place of their earlier knock.
        self.turn_away(Denial::Displaced, |other| other.token_hash == hash);
        let situation = self.room.situation(now);
        let (member, events) = match situation.room.member_with(&hash) {
            Some(member) if member.removed => return Err(Denial::Removed),
            Some(member) if entry.peek => {
                let snapshot = Box::new(Scene::of(self.code, &self.room, now).snapshot(member.id));
                self.outbox.send(peer, ToGuest::Snapshot(snapshot));
                return Ok(());
            }
            Some(member) => {
                (member.id, Vec::from_iter(turn_limit::handle_return(&situation, member.id)))
            }
            None => {
                let newcomer = door::greet(&situation, entry, hash, &mut self.random)?;
                if door::must_knock(situation.room) {
                    self.knock(now, newcomer, peer, Entry { token: Some(token), ..entry.clone() });
                    return Ok(());
                }
                (situation.room.next_member(), members::join(&situation, &newcomer)?)
            }
        };
        match self.audience.find(member) {
            Some(_) if entry.polite => return Err(Denial::InUse),
            Some(other) if peer.called_before(other.peer) => return Err(Denial::Displaced),
            _ => {}
        }
        let seeker = situation
            .room
            .quick
            .then(|| Box::new(Entry { token: Some(token.clone()), ..entry.clone() }));
        let attendee = Attendee::new(peer, member, situation.games, entry, seeker);
        self.shut_out(now, member, Denial::Displaced);
        self.audience.attendees.push(attendee);
        self.is_visited = true;
        self.room.presence.arrive(self.room.uptime.at(now), member);
        let news = self.record(now, events);

        let state = &self.room.state;
        let last_id = state.member(member).and_then(|member| member.applied.last());
        let next_id = last_id.map_or(1, |id| id.saturating_add(1));
        let chat = Scene::of(self.code, &self.room, now).chat(member).to_vec();
        self.outbox.send(peer, ToGuest::Welcome { room: self.code, token, next_id, chat });
        if !self.tell(now, news.max(News::Roster)) {
            self.send_snapshot(now, peer);
        }
        self.look_ahead(now);
        Ok(())
    }

    pub fn handle_departure(&mut self, now: Time, peer: Peer) {
        if let Some(member) = self.audience.at(peer).map(|attendee| attendee.member) {
            self.dismiss(now, member);
            let news = self.record(now, Vec::new());
            self.tell(now, news.max(News::Roster));
            self.look_ahead(now);
        } else if self.room.door.take(|_, other| other == peer).is_some() {
            self.tell(now, News::Roster);
        }
    }

    /// Takes a message from a peer that is in the room, and whose link has a round trip of `lag`.
    pub fn handle_message(&mut self, now: Time, peer: Peer, message: ToHost, lag: Duration) {
        let Some(attendee) = self.audience.at(peer) else { return };
        let (member, id, rate) = (attendee.member, message.id(), self.limits.message_rate.max(1));
        let is_request = matches!(message, ToHost::Request(_));
        let outcome = match message {
            _ if !attendee.messages.spend(now, Duration::from_secs(1) / rate, 2 * rate) => {
                Err(Denial::TooManyMessages)
            }
            ToHost::Request(Request {
                command: Command::Say { .. } | Command::Rename { .. },
                ..
            }) if !attendee.chat.spend(now, CHAT_INTERVAL, CHAT_BURST) => Err(Denial::TooManyLines),
            ToHost::Request(request) => self
                .handle_request(now, member, request, Some(lag))
                .map(|()| self.outbox.accept(peer, id)),
            ToHost::Steer(steer) => self.handle_steer(now, member, steer),
            ToHost::React { what } => self.audience.react(now, peer, what, &mut self.outbox),
            ToHost::Point { at } => return self.handle_pointer(peer, at),
            ToHost::Resync if !self.may_reply(now, peer) => return,
            ToHost::Resync => return self.send_snapshot(now, peer),
            ToHost::History { number } => return self.send_history(now, peer, number),
            ToHost::Open(_) | ToHost::Join(_) | ToHost::Resume(_) => Err(Denial::InRoomAlready),
        };
        if let Err(denial) = outcome
            && (is_request || self.may_reply(now, peer))
        {
            self.outbox.send(peer, ToGuest::Refused { id, error: denial.into() });
        }
    }

    pub fn handle_timeout(&mut self, now: Time) {
        self.room.begin_turn_if_due(now, self.outbox.stored());
        if self.idle_at().is_some_and(|time| time <= now) {
            while self.turn_away(Denial::NobodyAnswers, |_| true) {}
        }
        let mut events = Vec::new();
        while events.is_empty() && self.room.is_tick_due(now) {
            let result = self.room.tick(&mut self.random);
            self.send_ticks(now);
            events = result
                .map(|standings| policy::finish(&self.room.situation(now), standings, None))
                .unwrap_or_default();
        }
        let news = self.record(now, events);
        self.tell(now, news);
        self.look_ahead(now);
    }

    /// Plays a computer's move. If it has none that is legal, any legal one is better than a stuck match.
    pub fn handle_answer(&mut self, now: Time, id: BotRequestId, answer: Option<String>) {
        let (turn, table) = (id.turn, &self.room.state.table);
        let rules = self.room.play.rules().filter(|_| self.room.is_at(turn));
        let Some((rules, computer)) = rules.zip(turn.mover) else { return };
        let is_automatic = |&seat: &_| turn_limit::is_automatic(&self.room.situation(now), seat);
        let Some(seat) = table.seat_of(computer).filter(is_automatic) else { return };
        let answer = answer.filter(|text| rules.clone().play(seat, text).is_ok());
        let text = answer.or_else(|| self.random.pick(&rules.legal_moves(seat)).cloned());
        // This is a fault of the game's, and is dealt with as any panic in its code is.
        let command = Command::Move {
            text: text.expect("the computer has no move: write `think` or `legal_moves`"),
        };
        let request = Request {
            id: None,
            number: Some(turn.number),
            ply: Some(turn.ply),
            takebacks: turn.takebacks,
            command,
        };
        // It is refused only if the computer's clock has run out, which a time-out then deals with.
        let _ = self.handle_request(now, computer, request, None);
    }

    pub fn handle_stored(&mut self, number: u32) {
        self.outbox.handle_stored(number);
    }

    /// No clock or deadline runs while the store is down.
    pub fn handle_store_down(&mut self, now: Time, is_down: bool) {
        self.room.uptime.set_paused(now, is_down);
        // Guests count down by themselves, and must be told how much is really left.
        if !is_down && self.room.state.table.status == Status::Playing {
            self.tell(now, News::Everything);
        }
        self.look_ahead(now);
    }

    /// Gives back time during which the host itself stood still.
    pub fn handle_stall(&mut self, stall: Duration) {
        self.room.uptime.skip(stall);
    }

    /// Lets go of all who wait here for a quick match, and gives the entries with which they seek another.
    pub fn vacate(&mut self, now: Time) -> Vec<(Peer, Entry)> {
        let mut seekers = Vec::new();
        for Attendee { peer, member, entry, .. } in std::mem::take(&mut self.audience.attendees) {
            let state = &self.room.state;
            let (game, name) =
                (state.table.setup.game.clone(), state.member(member).map(|own| own.name.clone()));
            seekers.extend(entry.map(|entry| {
                (peer, Entry { game: Some(game), name, quick: true, polite: false, ..*entry })
            }));
            self.outbox.forget(peer);
            self.record(now, members::leave(&self.room.situation(now), member));
        }
        self.last_departure = now;
        self.look_ahead(now);
        seekers
    }

    /// How the room stands, if strangers wait in it for more.
    pub fn lobby(&self) -> Option<Lobby> {
        let (state, table) = (&self.room.state, &self.room.state.table);
        let has_free_seat =
            table.status == Status::Waiting && table.players.len() < table.setup.seats.into();
        let device = |attendee: &Attendee| attendee.entry.as_ref()?.device.clone();
        (state.quick && has_free_seat).then(|| Lobby {
            room: self.code,
            game: table.setup.game.clone(),
            is_fresh: table.number == 1
                && state.chat.is_empty()
                && state
                    .members
                    .iter()
                    .all(|member| member.computer.is_some() || self.room.presence.has(member.id)),
            waiting: self.audience.attendees.iter().map(device).collect(),
        })
    }

    pub fn state(&self) -> &Room {
        &self.room.state
    }

    pub fn summary(&self) -> Summary {
        let (state, present) = (&self.room.state, self.audience.attendees.len());
        let names = state.members.iter().map(|member| member.name.clone()).collect();
        Summary {
            room: self.code,
            game: state.table.setup.game.clone(),
            status: state.table.status,
            is_closed: state.is_closed,
            names,
            present,
        }
    }

    pub fn public_view(&self) -> Option<Value> {
        Some(self.room.play.rules()?.view(None))
    }

    pub fn has_link(&self, peer: Peer) -> bool {
        self.audience.attendees.iter().any(|attendee| attendee.peer == peer)
            || self.room.door.has_link(peer)
    }

    pub fn is_visited(&self) -> bool {
        self.is_visited
    }

    /// Whether so much waits for the store that the room takes no more work.
    pub fn is_congested(&self) -> bool {
        self.outbox.is_full(self.audience.attendees.len())
    }

    pub fn awaits(&self, id: BotRequestId) -> bool {
        self.room.is_at(id.turn)
    }

    pub fn bot_request(&self, id: BotRequestId) -> Option<BotRequest> {
        self.room.bot_request(id.turn)
    }

    pub fn poll_bot_turn(&mut self) -> Option<BotRequestId> {
        self.bot_turn.take()
    }

    pub fn poll_record(&mut self) -> Option<Record> {
        self.outbox.poll_record()
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.outbox.poll_output()
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        earliest([
            self.deadline,
            self.audience.roster_due(),
            self.idle_at().filter(|_| !self.room.door.newcomers().is_empty()),
            self.room.turn_begins_at(self.outbox.stored()),
        ])
    }

    /// When the room may leave memory: once it has been empty for long enough, and all is stored.
    pub fn unload_at(&self) -> Option<Time> {
        let is_at_rest = self.outbox.stored() == self.outbox.written()
            && !self.room.has_running_clock()
            && self.room.door.newcomers().is_empty();
        self.idle_at().filter(|_| is_at_rest)
    }

    fn idle_at(&self) -> Option<Time> {
        self.audience.attendees.is_empty().then(|| self.last_departure + self.limits.idle)
    }

    fn knock(&mut self, now: Time, newcomer: Newcomer, peer: Peer, entry: Entry) {
        self.room.door.add(newcomer, peer, entry);
        self.outbox.send(peer, ToGuest::Knocked);
        self.tell(now, News::Roster);
    }

    /// Lets in those at the door who have become members, and turns the rest away if the room is now barred.
    fn answer_door(&mut self, now: Time) {
        while let Some((peer, entry)) = self.room.take_answered() {
            if let Err(denial) = self.handle_entry(now, peer, &entry) {
                self.outbox.send(peer, ToGuest::Shut { error: denial.into() });
                self.tell(now, News::Roster);
            }
        }
    }

    /// Says whether anyone such was at the door.
    fn turn_away(&mut self, denial: Denial, is_meant: impl Fn(&Newcomer) -> bool) -> bool {
        let taken = self.room.door.take(|newcomer, _| is_meant(newcomer));
        taken
            .map(|(peer, _)| self.outbox.send(peer, ToGuest::Shut { error: denial.into() }))
            .is_some()
    }

    /// A computer's request comes by no link, and so has no `lag`.
    fn handle_request(
        &mut self,
        now: Time,
        member: MemberId,
        request: Request,
        lag: Option<Duration>,
    ) -> Result<(), Denial> {
        let refused =
            if let Command::Refuse { knock } = request.command { Some(knock) } else { None };
        let events = policy::decide(
            &Situation {
                lag: lag.unwrap_or_default(),
                is_automatic: lag.is_none(),
                ..self.room.situation(now)
            },
            member,
            request,
        )?;
        if !events.is_empty() {
            let news = self.record(now, events);
            self.tell(now, news);
            self.answer_door(now);
            self.look_ahead(now);
        } else if self.turn_away(Denial::NotLetIn, |newcomer| Some(newcomer.knock()) == refused) {
            self.tell(now, News::Everything);
        }
        Ok(())
    }

    /// The seat comes from the link, so nobody can steer another's.
    fn handle_steer(&mut self, now: Time, member: MemberId, steer: Steer) -> Result<(), Denial> {
        let table = &self.room.state.table;
        // Inputs are still on their way when a round ends.
        if steer.number != table.number || table.status == Status::Over {
            return Ok(());
        }
        let seat = self.room.situation(now).seat_in_match(member)?;
        self.room.round().ok_or(Denial::HasTurns)?.handle_steer(now, seat, steer)
    }

    fn handle_pointer(&mut self, peer: Peer, at: String) {
        let table = &self.room.state.table;
        // In a tick game, a pointer would take the place of a tick on the link. Elsewhere it could give a secret move away.
        let has_turns = self.room.situation(Time::default()).game().is_some_and(Game::has_turns);
        if has_turns && at.len() <= MAX_POINTER {
            self.audience.point(peer, at, &table.players, &mut self.outbox);
        }
    }

    /// Applies the events and all that is then due, and writes them down as one record.
    fn record(&mut self, now: Time, mut events: Vec<Event>) -> News {
        let (number, mut applied) = (self.outbox.written().saturating_add(1), 0);
        loop {
            events[applied..].iter().for_each(|event| self.room.apply(now, event, number));
            applied = events.len();
            events.extend(policy::due(&self.room.situation(now), &mut self.random));
            if events.len() == applied {
                break;
            }
        }
        if !events.is_empty() || !self.journal.has_checkpoint() {
            self.outbox.store(self.journal.write(&events, &self.room.state));
        }
        for event in &events {
            if let Event::Removed(member) = *event {
                self.shut_out(now, member, Denial::Removed);
            }
        }
        News::of(&events)
    }

    /// Says whether everyone is now up to date.
    fn tell(&mut self, now: Time, news: News) -> bool {
        self.audience.tell(now, news, &Scene::of(self.code, &self.room, now), &mut self.outbox)
    }

    fn send_snapshot(&mut self, now: Time, peer: Peer) {
        if let Some(attendee) = self.audience.at(peer) {
            attendee.send_snapshot(&Scene::of(self.code, &self.room, now), &mut self.outbox);
        }
    }

    fn send_history(&mut self, now: Time, peer: Peer, with_moves: Option<u32>) {
        let answer = match self.may_reply(now, peer) {
            true => ToGuest::History { matches: news::history(&self.room.state, with_moves) },
            false => ToGuest::Refused { id: None, error: Denial::TooManyMessages.into() },
        };
        self.outbox.send(peer, answer);
    }

    fn send_ticks(&mut self, now: Time) {
        let scene = Scene::of(self.code, &self.room, now);
        self.audience.send_ticks(&scene, &mut self.outbox);
        if let Some(round) =
            self.room.round().filter(|round| !round.is_hurried() && round.is_told())
        {
            round.forget_skews();
        }
    }

    /// Starts the timers for what has just come about.
    fn look_ahead(&mut self, now: Time) {
        self.room.begin_turn_if_due(now, self.outbox.stored());
        let bot_turn =
            self.room.poll_bot_turn(now).map(|turn| BotRequestId { room: self.code, turn });
        self.bot_turn = bot_turn.or(self.bot_turn);
        self.deadline = self.room.deadline(now);
    }

    fn may_reply(&mut self, now: Time, peer: Peer) -> bool {
        let attendee = self.audience.at(peer);
        attendee.is_some_and(|attendee| {
            attendee.extra_replies.spend(now, EXTRA_REPLY_INTERVAL, EXTRA_REPLY_BURST)
        })
    }

    fn shut_out(&mut self, now: Time, member: MemberId, denial: Denial) {
        if let Some(peer) = self.dismiss(now, member) {
            self.outbox.send(peer, ToGuest::Shut { error: denial.into() });
        }
    }

    fn dismiss(&mut self, now: Time, member: MemberId) -> Option<Peer> {
        let attendee = self.audience.dismiss(member)?;
        self.room.presence.depart(self.room.uptime.at(now), member);
        if let Some((seat, round)) = self.room.state.table.seat_of(member).zip(self.room.round()) {
            round.release(seat);
        }
        self.last_departure = now;
        Some(attendee.peer)
    }
}
