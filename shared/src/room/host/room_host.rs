//! The host of one room. An input goes one way through it: decide, apply, store, tell.

use std::collections::VecDeque;
use std::time::Duration;

use serde_json::Value;

use super::attendee::Attendee;
use super::audience::Audience;
use super::journal::Journal;
use super::limits::Limits;
use super::live_room::LiveRoom;
use super::log::Log;
use super::news::{Cleared, News, Scene};
use super::outbox::{Letter, Outbox};
use super::play::Play;
use super::summary::Summary;
use super::turn_timer::{BotRequestId, TurnId};
use crate::games::BotRequest;
use crate::link::Peer;
use crate::room::policy::quick_match::Lobby;
use crate::room::policy::{self, Newcomer, Situation, door, members, turn_limit, web};
use crate::room::state::{Event, Record, Room};
use crate::room::wire::code::{RoomCode, Token};
use crate::room::wire::command::Command;
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::messages::{Entry, REPORTS, Request, ToHost};
use crate::room::wire::outcome::{Ending, Status};
use crate::room::wire::ticks::Steer;
use crate::room::wire::web::{Web, WebToHost};
use crate::time::earliest;
use crate::{Random, Time};

pub enum RoomInput<'a> {
    /// Runs the game's rules up to the stored position. It comes first, and apart from `new` since it may panic.
    Start,
    Entry(Peer, &'a Entry),
    Departure(Peer),
    /// A message, and the round trip of the link that it came on.
    Message(Peer, ToHost, Duration),
    Timeout,
    Thought(TurnId, Option<String>),
    /// The record with this number is stored.
    Stored(u32),
    StoreDown(bool),
    /// The host itself stood still for so long, which is charged to nobody.
    Stall(Duration),
    /// The milliseconds from 1970 to time 0.
    Epoch(u64),
    SaveClocks,
    /// All who wait here for a quick match go to seek another.
    Vacate,
    Close,
    /// The game panicked in the middle of the last input.
    Fault,
}

pub enum RoomOutput {
    Store(Record),
    Send(Letter),
    Think(BotRequestId),
    Seek(Peer, Box<Entry>),
    /// The room is in use, and will be for so long.
    InUse(Duration),
    /// A guest's copy of the rules has parted from the host's.
    Desync,
    /// The room's closing is stored.
    Closed,
}

/// What an input has led to.
struct Change {
    events: Vec<Event>,
    /// What the members must be told besides the events.
    news: News,
    /// What the one who asked for the change is told, once the news has gone.
    verdict: Option<(Peer, Verdict)>,
}

enum Verdict {
    /// The command with this id is accepted.
    Accepted(Option<u32>),
    Other(Cleared),
}

impl Change {
    fn of(events: Vec<Event>, news: News) -> Option<Self> {
        Some(Self { events, news, verdict: None })
    }
}

pub struct Host {
    code: RoomCode,
    room: LiveRoom,
    audience: Audience,
    journal: Journal,
    log: Log,
    outbox: Outbox,
    /// The outputs that wait for no record.
    notices: VecDeque<RoomOutput>,
    limits: Limits,
    random: Random,
    deadline: Option<Time>,
    last_departure: Time,
    /// A peek or a refused call is no visit.
    is_visited: bool,
    is_closing: bool,
}

impl Host {
    /// `records` are those that the room's state came from.
    pub fn new(
        now: Time,
        code: RoomCode,
        room: LiveRoom,
        records: &[Record],
        limits: Limits,
        random: Random,
    ) -> Self {
        let log = Log::restore(records, room.state.table.web.last);
        Self {
            code,
            room,
            audience: Audience::default(),
            journal: Journal::after(code, records, &log),
            log,
            outbox: Outbox::new(records.last().map_or(0, |record| record.number)),
            notices: VecDeque::new(),
            limits,
            random,
            deadline: None,
            last_departure: now,
            is_visited: false,
            is_closing: false,
        }
    }

    /// Takes an input, and settles whatever follows from it.
    pub fn handle(&mut self, now: Time, input: RoomInput) {
        let mut next = self.decide(now, input);
        while let Some(Change { events, news, verdict }) = next {
            let news = news.max(self.record(now, events));
            let news = if self.room.update_halt(now) { News::Everything } else { news };
            self.audience.tell(now, news, &Scene::of(self.code, &self.room, now), &mut self.outbox);
            match verdict {
                Some((peer, Verdict::Accepted(id))) => self.outbox.accept(peer, id),
                Some((peer, Verdict::Other(message))) => self.outbox.send(peer, message),
                None => {}
            }
            if self.log.last() > 0 {
                self.answer_reads(now);
            }
            self.look_ahead(now);
            next = self.answer_door(now);
        }
    }

    pub fn poll_output(&mut self) -> Option<RoomOutput> {
        let outbox = &mut self.outbox;
        let has_closed = self.is_closing && outbox.is_all_stored();
        self.is_closing &= !has_closed;
        (has_closed.then_some(RoomOutput::Closed))
            .or_else(|| outbox.poll_record().map(RoomOutput::Store))
            .or_else(|| outbox.poll_letter().map(RoomOutput::Send))
            .or_else(|| self.notices.pop_front())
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
        let is_at_rest = self.outbox.is_all_stored()
            && (!self.room.has_running_clock() || self.can_sleep_through_turn())
            && self.room.door.newcomers().is_empty();
        self.idle_at().filter(|_| is_at_rest)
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

    /// Gives `None` if the input has changed nothing that is recorded, timed or told to all.
    fn decide(&mut self, now: Time, input: RoomInput) -> Option<Change> {
        match input {
            RoomInput::Start => self.room.load_game(now),
            RoomInput::Stored(number) => self.outbox.handle_stored(number),
            RoomInput::Stall(stall) => self.room.uptime.skip(stall),
            RoomInput::Entry(peer, entry) => match self.enter(now, peer, entry) {
                Ok(change) => return change,
                Err(denial) => self.outbox.send(peer, Cleared::shut(denial)),
            },
            RoomInput::Departure(peer) => {
                match self.audience.at(peer).map(|attendee| attendee.member) {
                    Some(member) => _ = self.dismiss(now, member),
                    None => _ = self.room.door.take(|_, other| other == peer)?,
                }
                return Change::of(Vec::new(), News::Roster);
            }
            RoomInput::Message(peer, message, lag) => return self.read(now, peer, message, lag),
            RoomInput::Timeout => return Change::of(self.catch_up(now), News::Nothing),
            RoomInput::Thought(turn, text) => {
                return Change::of(self.play_for_computer(now, turn, text)?, News::Nothing);
            }
            RoomInput::StoreDown(is_down) => {
                self.room.uptime.set_paused(now, is_down);
                // Guests count down by themselves, and must be told how much is really left.
                let has_resumed = !is_down && self.room.state.table.status == Status::Playing;
                return Change::of(
                    Vec::new(),
                    if has_resumed { News::Everything } else { News::Nothing },
                );
            }
            RoomInput::Epoch(epoch) => {
                self.room.epoch = Some(epoch);
                return Change::of(Vec::new(), News::Nothing);
            }
            RoomInput::SaveClocks => {
                return Change::of(vec![self.room.save_clocks(now)?], News::Everything);
            }
            RoomInput::Vacate => return Change::of(self.vacate(now), News::Nothing),
            // The checkpoint that follows takes the room's records out of the store.
            RoomInput::Close => {
                self.is_closing = true;
                self.journal.start_afresh();
                return Change::of(vec![Event::Closed], News::Nothing);
            }
            RoomInput::Fault => {
                self.room.play = Play::Closed(Ending::Fault);
                self.journal.start_afresh();
                return Change::of(Vec::new(), News::Everything);
            }
        }
        None
    }

    /// Lets a peer in, as the member whose token it has or else as a new one, who may first have to knock.
    fn enter(&mut self, now: Time, peer: Peer, entry: &Entry) -> Result<Option<Change>, Denial> {
        let token = entry.token.clone().unwrap_or_else(|| Token::draw(&mut self.random));
        let hash = token.hashed();
        // A newcomer who calls again takes the place of their earlier knock.
        self.turn_away(Denial::Displaced, |other| other.token_hash == hash);
        let situation = self.room.situation(now);
        let (member, events) = match situation.room.member_with(&hash) {
            Some(member) if member.removed => return Err(Denial::Removed),
            Some(member) if entry.peek => {
                self.outbox.send(peer, Scene::of(self.code, &self.room, now).peek(member.id));
                return Ok(None);
            }
            Some(member) => {
                (member.id, Vec::from_iter(turn_limit::handle_return(&situation, member.id)))
            }
            None => {
                let newcomer = door::greet(&situation, entry, hash, &mut self.random)?;
                if door::must_knock(situation.room) {
                    self.room.door.add(
                        newcomer,
                        peer,
                        Entry { token: Some(token), ..entry.clone() },
                    );
                    self.outbox.send(peer, Cleared::KNOCKED);
                    return Ok(Change::of(Vec::new(), News::Roster));
                }
                (situation.room.next_member(), members::join(&situation, &newcomer)?)
            }
        };
        match self.audience.find(member) {
            Some(_) if entry.polite => return Err(Denial::InUse),
            Some(other) if peer.called_before(other.peer) => return Err(Denial::Displaced),
            _ => {}
        }
        let attendee =
            Attendee::new(peer, member, token, entry, situation.games, situation.room.quick);
        self.shut_out(now, member, Denial::Displaced);
        self.audience.attendees.push(attendee);
        self.room.presence.arrive(
            self.room.uptime.at(now),
            member,
            entry.features.iter().any(|feature| feature == REPORTS),
        );
        // A new room has no records, and so no expiry to put off.
        if !std::mem::replace(&mut self.is_visited, true) && self.outbox.written() > 0 {
            self.notices
                .push_back(RoomOutput::InUse(self.room.slow_time_left(now).unwrap_or_default()));
        }
        Ok(Change::of(events, News::Roster))
    }

    fn read(&mut self, now: Time, peer: Peer, message: ToHost, lag: Duration) -> Option<Change> {
        let (id, is_request) = (message.id(), matches!(message, ToHost::Request(_)));
        let counted = self.audience.at(peer)?.count(now, &message, self.limits.message_rate.max(1));
        let denial = match counted.and_then(|()| self.obey(now, peer, message, lag)) {
            Ok(change) => return change,
            Err(denial) => denial,
        };
        if let Denial::Flood = denial {
            let member = self.audience.at(peer)?.member;
            self.shut_out(now, member, denial);
            return Change::of(Vec::new(), News::Roster);
        }
        if is_request || self.audience.at(peer)?.may_be_answered(now) {
            self.outbox.send(peer, Cleared::refused(id, denial));
        }
        None
    }

    fn obey(
        &mut self,
        now: Time,
        peer: Peer,
        message: ToHost,
        lag: Duration,
    ) -> Result<Option<Change>, Denial> {
        let attendee = self.audience.at(peer).ok_or(Denial::NotInRoom)?;
        let (member, outbox) = (attendee.member, &mut self.outbox);
        let scene = || Scene::of(self.code, &self.room, now);
        match message {
            ToHost::Request(request) => return self.judge(now, peer, member, request, lag),
            ToHost::Web(message) => return Ok(self.obey_web_game(now, peer, message)),
            ToHost::Steer(steer) => return self.steer(now, member, steer),
            ToHost::Draft(draft) => self.room.keep_draft(member, draft),
            ToHost::Page { number, page } => {
                let page = attendee.may_be_answered(now).then(|| scene().page(number, page));
                page.flatten().into_iter().for_each(|page| outbox.send(peer, page))
            }
            ToHost::React { what } => self.audience.react(now, peer, what, &scene(), outbox)?,
            ToHost::Point { at } => self.audience.point(peer, at, &scene(), outbox),
            ToHost::Rules { rules } => attendee.set_rules(scene().situation.games, &rules),
            ToHost::Resync { differs } if attendee.may_be_answered(now) => {
                self.notices.extend(differs.then_some(RoomOutput::Desync));
                attendee.send_snapshot(&scene(), outbox)
            }
            ToHost::Resync { .. } => {}
            ToHost::History { number } if attendee.may_be_answered(now) => {
                outbox.send(peer, scene().history(number))
            }
            ToHost::History { .. } => {
                outbox.send(peer, Cleared::refused(None, Denial::TooManyMessages))
            }
            ToHost::Open(_) | ToHost::Join(_) | ToHost::Resume(_) => {
                return Err(Denial::InRoomAlready);
            }
        }
        Ok(None)
    }

    fn judge(
        &mut self,
        now: Time,
        peer: Peer,
        member: MemberId,
        request: Request,
        lag: Duration,
    ) -> Result<Option<Change>, Denial> {
        let refused =
            if let Command::Refuse { knock } = request.command { Some(knock) } else { None };
        let id = request.id;
        let events =
            policy::decide(&Situation { lag, ..self.room.situation(now) }, member, request)?;
        let has_refused =
            self.turn_away(Denial::NotLetIn, |newcomer| Some(newcomer.knock()) == refused);
        if events.is_empty() && !has_refused {
            self.outbox.accept(peer, id);
            return Ok(None);
        }
        let news = if has_refused { News::Everything } else { News::Nothing };
        Ok(Some(Change { events, news, verdict: Some((peer, Verdict::Accepted(id))) }))
    }

    /// A game's messages may still be on their way when its match is replaced, and are then dropped.
    fn obey_web_game(
        &mut self,
        now: Time,
        peer: Peer,
        Web { number, message }: Web<WebToHost>,
    ) -> Option<Change> {
        let attendee = self.audience.at(peer).filter(|_| number == self.room.state.table.number)?;
        let (member, link) = (attendee.member, attendee.web.get_or_insert_default());
        let scene = || Scene::of(self.code, &self.room, now);
        match message {
            WebToHost::Append(piece) => {
                let writer = piece.writer;
                let append = |batch| web::append(&self.room.situation(now), member, batch);
                let decided =
                    link.handle_piece(piece).and_then(|batch| batch.map_or(Ok(Vec::new()), append));
                let (events, denial) = decided
                    .map_or_else(|denial| (Vec::new(), Some(denial)), |events| (events, None));
                let verdict =
                    Some((peer, Verdict::Other(Cleared::appended(number, writer, denial))));
                return Some(Change { events, news: News::Nothing, verdict });
            }
            WebToHost::Read(read) => {
                link.handle_read(number, read);
                self.answer_reads(now);
            }
            WebToHost::Cast(cast) => {
                self.audience.cast(now, member, cast, &scene(), &mut self.outbox)
            }
            WebToHost::Pad(state) => {
                self.audience.pass_pad(member, state, &scene(), &mut self.outbox)
            }
        }
        None
    }

    fn answer_reads(&mut self, now: Time) {
        self.audience.answer_reads(
            &self.log,
            &Scene::of(self.code, &self.room, now),
            &mut self.outbox,
        );
    }

    /// The seat comes from the link, so nobody can steer another's.
    fn steer(
        &mut self,
        now: Time,
        member: MemberId,
        steer: Steer,
    ) -> Result<Option<Change>, Denial> {
        let table = &self.room.state.table;
        // Inputs are still on their way when a round ends.
        if steer.number != table.number || table.status == Status::Over {
            return Ok(None);
        }
        let seat = self.room.situation(now).seat_in_match(member)?;
        self.room.round().ok_or(Denial::HasTurns)?.handle_steer(now, seat, steer)?;
        self.room.presence.note_report(self.room.uptime.at(now), member);
        Ok(self.room.situation(now).halt.and(Change::of(Vec::new(), News::Nothing)))
    }

    /// Does what has fallen due, and gives what is to be recorded of it.
    fn catch_up(&mut self, now: Time) -> Vec<Event> {
        self.room.begin_turn_if_due(now, self.outbox.stored());
        if self.idle_at().is_some_and(|time| time <= now) {
            while self.turn_away(Denial::NobodyAnswers, |_| true) {}
        }
        self.room.catch_up(now, &mut self.random, &mut |room| {
            self.audience.send_ticks(&Scene::of(self.code, room, now), &mut self.outbox)
        })
    }

    /// If the computer has no move that is legal, any legal one is better than a stuck match.
    fn play_for_computer(
        &mut self,
        now: Time,
        turn: TurnId,
        text: Option<String>,
    ) -> Option<Vec<Event>> {
        let situation = Situation { is_automatic: true, ..self.room.situation(now) };
        let (rules, computer) =
            situation.rules.filter(|_| self.room.is_at(turn)).zip(turn.mover)?;
        let seat = situation
            .table()
            .seat_of(computer)
            .filter(|&seat| turn_limit::is_automatic(&situation, seat))?;
        let text = text.filter(|text| rules.clone().play(seat, text).is_ok());
        let text = text.or_else(|| self.random.pick(&rules.legal_moves(seat)).cloned());
        // This is a fault of the game's, and is dealt with as any panic in its code is.
        let text = text.expect("the computer has no move: write `think` or `legal_moves`");
        let (number, ply, command) = (Some(turn.number), Some(turn.ply), Command::Move { text });
        // The move is refused only if the computer's clock has run out, which a time-out then deals with.
        policy::decide(
            &situation,
            computer,
            Request { id: None, number, ply, takebacks: turn.takebacks, command },
        )
        .ok()
    }

    fn vacate(&mut self, now: Time) -> Vec<Event> {
        let mut leavers = Vec::new();
        for Attendee { peer, member, entry, .. } in std::mem::take(&mut self.audience.attendees) {
            let state = &self.room.state;
            let (game, name) = (
                Some(state.table.setup.game.clone()),
                state.member(member).map(|own| own.name.clone()),
            );
            let seek = |entry: Box<Entry>| {
                Entry { game, name, quick: true, polite: false, ..*entry }.into()
            };
            self.notices.extend(entry.map(|entry| RoomOutput::Seek(peer, seek(entry))));
            self.outbox.forget(peer);
            leavers.push(member);
        }
        self.last_departure = now;
        members::leave(&self.room.situation(now), &leavers)
    }

    /// Applies the events and all that is then due, and writes them down as one record.
    fn record(&mut self, now: Time, mut events: Vec<Event>) -> News {
        let (number, mut applied) = (self.outbox.written().saturating_add(1), 0);
        loop {
            for event in &events[applied..] {
                self.log.apply(event);
                self.room.apply(now, event, number);
            }
            applied = events.len();
            events.extend(policy::due(&self.room.situation(now), &mut self.random));
            if events.len() == applied {
                break;
            }
        }
        if !events.is_empty() || !self.journal.has_checkpoint() {
            let records = self.journal.write(&events, &self.room.state, &mut self.log);
            records.into_iter().for_each(|record| self.outbox.store(record));
            self.notices.extend(self.room.slow_time_left(now).map(RoomOutput::InUse));
        }
        for event in &events {
            match *event {
                Event::Removed(member) => self.shut_out(now, member, Denial::Removed),
                // Those who are away must have time to see the result.
                Event::Ended { .. } if self.room.state.table.is_slow() => self.last_departure = now,
                Event::Closed => {
                    while let Some(attendee) = self.audience.attendees.first() {
                        self.shut_out(now, attendee.member, Denial::Closed);
                    }
                }
                _ => {}
            }
        }
        News::of(&events)
    }

    /// Starts the timers for what has just come about.
    fn look_ahead(&mut self, now: Time) {
        self.room.begin_turn_if_due(now, self.outbox.stored());
        let id = self.room.poll_bot_turn(now).map(|turn| BotRequestId { room: self.code, turn });
        self.notices.extend(id.map(RoomOutput::Think));
        self.deadline = self.room.deadline(now);
    }

    /// Lets in someone at the door who has become a member, or turns them away if the room is now barred.
    fn answer_door(&mut self, now: Time) -> Option<Change> {
        let (peer, entry) = self.room.take_answered()?;
        self.decide(now, RoomInput::Entry(peer, &entry)).or(Change::of(Vec::new(), News::Roster))
    }

    /// Sends away the newcomer at the door who is meant, and says whether there was one.
    fn turn_away(&mut self, denial: Denial, is_meant: impl Fn(&Newcomer) -> bool) -> bool {
        let taken = self.room.door.take(|newcomer, _| is_meant(newcomer));
        taken.map(|(peer, _)| self.outbox.send(peer, Cleared::shut(denial))).is_some()
    }

    fn shut_out(&mut self, now: Time, member: MemberId, denial: Denial) {
        if let Some(peer) = self.dismiss(now, member) {
            self.outbox.send(peer, Cleared::shut(denial));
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

    /// A slow game's deadline is stored, and is judged when the room is next loaded. A computer moves only in memory.
    fn can_sleep_through_turn(&self) -> bool {
        let (state, table) = (&self.room.state, &self.room.state.table);
        let mover = self.room.play.rules().and_then(|rules| table.player(rules.mover()));
        self.limits.has_store
            && table.is_slow()
            && table.turn_date.is_some()
            && mover.is_some_and(|id| !state.is_computer(id))
    }

    fn idle_at(&self) -> Option<Time> {
        self.audience.attendees.is_empty().then(|| self.last_departure + self.limits.idle)
    }
}
