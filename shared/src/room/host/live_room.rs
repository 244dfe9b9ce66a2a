//! A room in memory: its state, the game's position, who is present, and its timers.

use std::time::Duration;

use super::door::Door;
use super::limits::Limits;
use super::play::Play;
use super::round::Round;
use super::turn_timer::{TurnId, TurnTimer};
use super::uptime::Uptime;
use crate::games::{BotRequest, Game, Level, MoveMatch, Seat, Standings, TIME_UP};
use crate::link::Peer;
use crate::room::policy::{
    self, Halt, Memo, Presence, Situation, Timing, clocks, deadlines, door, drop_in, rounds,
    turn_limit,
};
use crate::room::state::{Event, Room};
use crate::room::wire::member::MemberId;
use crate::room::wire::messages::{Draft, Entry};
use crate::room::wire::outcome::{Ending, Status};
use crate::time::earliest;
use crate::{Random, Time};

pub struct LiveRoom {
    pub state: Room,
    pub play: Play,
    pub presence: Presence,
    pub door: Door,
    pub uptime: Uptime,
    /// The milliseconds from 1970 to the driver's time 0.
    pub epoch: Option<u64>,
    /// A game that has run away in its set-up. Its matches here end at once, until the room leaves memory.
    pub barred: Option<String>,
    drafts: Vec<(Seat, Draft)>,
    halt: Option<Halt>,
    games: &'static [Game],
    grace: Duration,
    max_members: usize,
    /// Times the present turn, while a match is under way.
    turn: Option<TurnTimer>,
    match_began: Time,
    phase_began: Time,
    limit_began: Time,
    first_agreement: Time,
}

impl LiveRoom {
    /// The match is closed until [`load_game`](Self::load_game) is called.
    pub fn new(now: Time, state: Room, games: &'static [Game], limits: &Limits) -> Self {
        Self {
            play: Play::Closed(Ending::Fault),
            state,
            presence: Presence::new(now),
            door: Door::default(),
            uptime: Uptime::default(),
            epoch: None,
            barred: None,
            drafts: Vec::new(),
            halt: None,
            games,
            grace: limits.grace,
            max_members: limits.members,
            turn: None,
            match_began: now,
            phase_began: now,
            limit_began: now,
            first_agreement: now,
        }
    }

    pub fn load_game(&mut self, now: Time) {
        self.play = Play::of(self.games, &self.state.table);
        self.turn = self.turn_id().map(|turn| TurnTimer::after_restart(now, turn));
        self.halt = self.round().map(|_| Halt { is_restart: true, ..Halt::default() });
    }

    pub fn situation(&self, now: Time) -> Situation<'_> {
        Situation {
            room: &self.state,
            rules: self.play.rules(),
            closed: self.play.closed(),
            presence: &self.presence,
            at_the_door: self.door.newcomers(),
            drafts: &self.drafts,
            halt: self.halt.as_ref(),
            timing: Timing {
                match_began: self.match_began,
                turn_began: self.turn.as_ref().and_then(|timer| timer.began),
                phase_began: self.phase_began,
                limit_began: self.limit_began,
                first_agreement: self.first_agreement,
            },
            now: self.uptime.at(now),
            date: self.epoch.map(|epoch| epoch + now.as_millis()),
            lag: Duration::ZERO,
            is_automatic: false,
            games: self.games,
            grace: self.grace,
            max_members: self.max_members,
            memo: Memo::default(),
        }
    }

    /// Applies an event that the record with this number will hold.
    pub fn apply(&mut self, now: Time, event: &Event, record: u32) {
        let phase = self.play.rules().and_then(MoveMatch::phase_number);
        self.state.apply(event);
        match (event, &mut self.play) {
            (Event::Moved(seat, text), Play::Moves(rules)) => {
                assert!(rules.replay(*seat, text), "the move {text} is not read back as itself")
            }
            (Event::Dealt(seed), Play::Moves(rules)) => rules.deal(seed),
            (Event::Awaited(_, setup, _) | Event::Started(_, setup, _), play)
                if self.barred.as_ref() == Some(&setup.game) =>
            {
                *play = Play::Closed(Ending::Fault)
            }
            (
                Event::Awaited(..) | Event::Closed | Event::Started(..) | Event::TakenBack(_),
                play,
            ) => *play = Play::of(self.games, &self.state.table),
            _ => {}
        }
        let restarts_phase = matches!(event, Event::Started(..))
            || (matches!(event, Event::Reported(..)) && self.state.table.web.reports.len() == 1)
            || matches!(event, Event::Moved(seat, _) if *seat == TIME_UP.0);
        if restarts_phase || phase != self.play.rules().and_then(MoveMatch::phase_number) {
            (self.phase_began, self.limit_began) = (self.uptime.at(now), self.uptime.at(now));
        }
        match event {
            Event::Moved(seat, _) | Event::Returned(seat)
                if self.situation(now).acting().contains(seat) =>
            {
                self.limit_began = self.uptime.at(now)
            }
            Event::TurnsLimited(_) => self.limit_began = self.uptime.at(now),
            Event::TurnMissed(_) => self.turn.iter_mut().for_each(TurnTimer::ask_bot_again),
            Event::Started(..) => {
                (self.match_began, self.drafts) = (self.uptime.at(now), Vec::new());
                self.halt = Some(Halt::default());
            }
            Event::Agreed { agreed: willing, .. } | Event::Queued(willing)
                if willing.len() == 1 =>
            {
                self.first_agreement = self.uptime.at(now)
            }
            Event::Ended { .. } | Event::Proposed(_) => self.first_agreement = self.uptime.at(now),
            Event::Left(member) => self.presence.forget(*member),
            _ => {}
        }
        let turn = self.turn_id();
        if turn != self.turn.as_ref().map(|timer| timer.turn) {
            let follows_chance = matches!(event, Event::Dealt(_)) && self.state.table.ply() > 0;
            // Where no short limit runs, the turn begins at once, which spares the driver a wake-up.
            let after_record = if self.is_urgent() { record } else { 0 };
            self.turn = turn.map(|turn| TurnTimer::new(turn, after_record, follows_chance));
        }
    }

    /// When the turn can begin, on the driver's clock, given the last record that is stored.
    pub fn turn_begins_at(&self, stored: u32) -> Option<Time> {
        let timer = self.turn.as_ref()?;
        let is_here = |mover| self.state.is_computer(mover) || self.presence.has(mover);
        self.uptime.when(timer.begins_at(stored, timer.turn.mover.is_none_or(is_here))?)
    }

    pub fn begin_turn_if_due(&mut self, now: Time, stored: u32) {
        if self.turn_begins_at(stored).is_some_and(|time| time <= now) {
            self.turn.iter_mut().for_each(|timer| timer.began = Some(self.uptime.at(now)));
        }
    }

    /// Gives the turn once, when a computer should think about it.
    pub fn poll_bot_turn(&mut self, now: Time) -> Option<TurnId> {
        self.asks_bot_at(&self.situation(now)).filter(|&time| time <= self.uptime.at(now))?;
        let timer = self.turn.as_mut()?;
        timer.note_bot_asked();
        Some(timer.turn)
    }

    /// The turn as the computer's seat sees it, unless it has passed.
    pub fn bot_request(&self, turn: TurnId) -> Option<BotRequest> {
        let (table, mover) = (&self.state.table, turn.mover.filter(|_| self.is_at(turn))?);
        let (game, seat) = (Game::find(self.games, &table.setup.game)?, table.seat_of(mover)?);
        let level = self.state.member(mover)?.computer.unwrap_or(Level::Medium);
        let view = self.play.rules()?.view(Some(seat));
        Some(BotRequest::new(game, table.transcript(), seat, view, level))
    }

    pub fn is_at(&self, turn: TurnId) -> bool {
        self.turn.as_ref().is_some_and(|timer| timer.turn == turn)
    }

    /// The round, while one is under way.
    pub fn round(&mut self) -> Option<&mut Round> {
        match &mut self.play {
            Play::Ticks(round) if self.turn.is_some() => Some(round),
            _ => None,
        }
    }

    /// Stops the round or lets it go on, as its players' presence asks, and says whether that has changed anything.
    pub fn update_halt(&mut self, now: Time) -> bool {
        let has_ticked = self.round().map(|round| round.has_ticked());
        let halt = has_ticked.and_then(|has_ticked| rounds::halt(&self.situation(now), has_ticked));
        let before = std::mem::replace(&mut self.halt, halt);
        if before.is_some() != self.halt.is_some()
            && let Some(round) = self.round()
        {
            round.stop();
            round.is_due(now);
        }
        has_ticked.is_some() && before != self.halt
    }

    /// A draft that cannot be a move of this match is dropped.
    pub fn keep_draft(&mut self, member: MemberId, draft: Draft) {
        let (table, game) =
            (&self.state.table, Game::find(self.games, &self.state.table.setup.game));
        let fits = draft.number == table.number
            && game.is_some_and(|game| draft.text.len() <= game.max_move());
        if let Some(seat) = table.seat_of(member).filter(|_| fits) {
            self.drafts.retain(|(other, _)| *other != seat);
            self.drafts.push((seat, draft));
        }
    }

    /// Does what has fallen due in a round, and gives what is to be recorded of it. `tell` is called after each tick.
    pub fn catch_up(
        &mut self,
        now: Time,
        random: &mut Random,
        tell: &mut dyn FnMut(&Self),
    ) -> Vec<Event> {
        let mut standings = None;
        while standings.is_none() && self.is_tick_due(now) {
            standings = self.tick(now, random);
            tell(self);
            self.round()
                .into_iter()
                .filter(|round| !round.is_hurried() && round.is_told())
                .for_each(Round::forget_skews);
        }
        let saved = self.round().and_then(|round| round.poll_save(standings.is_some()));
        saved
            .into_iter()
            .chain(
                standings
                    .into_iter()
                    .flat_map(|standings| policy::finish(&self.situation(now), standings, None)),
            )
            .collect()
    }

    /// Whether a round has begun, and its next tick is due.
    fn is_tick_due(&mut self, now: Time) -> bool {
        let has_begun = self.turn.as_ref().is_some_and(|timer| timer.began.is_some());
        has_begun && self.halt.is_none() && self.round().is_some_and(|round| round.is_due(now))
    }

    /// Advances the round, and gives its result if that ends it.
    fn tick(&mut self, now: Time, random: &mut Random) -> Option<Standings> {
        let computers: Vec<_> =
            self.state.table.players.iter().map(|&id| self.state.member(id)?.computer).collect();
        let present = drop_in::present(&self.situation(now));
        self.round()?.tick(&computers, present, random)
    }

    /// The next time after `now` at which something happens by itself, on the driver's clock.
    pub fn deadline(&self, now: Time) -> Option<Time> {
        let situation = self.situation(now);
        let in_uptime = earliest([deadlines::next(&situation), self.asks_bot_at(&situation)]);
        let tick = self
            .play
            .round()
            .filter(|_| {
                self.turn.as_ref().is_some_and(|timer| timer.began.is_some()) && self.halt.is_none()
            })
            .and_then(Round::next_tick_at);
        earliest([in_uptime.and_then(|time| self.uptime.when(time)), tick])
    }

    /// Takes someone from the door who need wait no longer: they are a member now, or the room is barred.
    pub fn take_answered(&mut self) -> Option<(Peer, Entry)> {
        let state = &self.state;
        self.door.take(|newcomer, _| {
            door::barrier(state).is_some() || state.member_with(&newcomer.token_hash).is_some()
        })
    }

    /// How long a slow game's mover may still take.
    pub fn slow_time_left(&self, now: Time) -> Option<Duration> {
        let situation = self.state.table.is_slow().then(|| self.situation(now))?;
        Some(clocks::runs_out_at(&situation)? - situation.now)
    }

    /// Gives the clocks as they stand, to be recorded, and counts the turn from now.
    pub fn save_clocks(&mut self, now: Time) -> Option<Event> {
        let situation = self.situation(now);
        let saved = clocks::running(&situation)
            .filter(|_| !self.state.table.is_slow())
            .map(|_| Event::ClocksSet(clocks::time_left(&situation)))?;
        self.turn.as_mut()?.began = Some(self.uptime.at(now));
        Some(saved)
    }

    pub fn has_running_clock(&self) -> bool {
        self.turn.is_some() && self.state.table.timed_from.is_some()
    }

    /// Computers do not play to an empty room, unless that would cost them their time.
    fn asks_bot_at(&self, situation: &Situation) -> Option<Time> {
        let timer = self.turn.as_ref()?;
        self.state
            .table
            .seat_of(timer.turn.mover?)
            .filter(|&seat| turn_limit::is_automatic(situation, seat))?;
        timer.asks_bot_at().filter(|_| {
            situation.opener().is_some()
                || self.has_running_clock()
                || deadlines::phase_ends_at(situation).is_some()
        })
    }

    fn is_urgent(&self) -> bool {
        let table = &self.state.table;
        let has_computer = table.players.iter().any(|&player| self.state.is_computer(player));
        self.play.round().is_some()
            || table.setup.clock.is_some()
            || self.state.quick
            || has_computer
    }

    fn turn_id(&self) -> Option<TurnId> {
        let table = Some(&self.state.table).filter(|table| table.status == Status::Playing)?;
        // Of several seats that act, the computers are dealt with first, one after another.
        let situation = self.situation(Time::default());
        let automatic = situation
            .acting()
            .iter()
            .copied()
            .find(|&seat| turn_limit::is_automatic(&situation, seat));
        let mover = automatic.or(situation.mover()).and_then(|seat| table.player(seat));
        Some(TurnId { number: table.number, ply: table.ply(), takebacks: table.takebacks, mover })
    }
}
