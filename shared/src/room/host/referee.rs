//! Watches each turn as it goes by: runs the mover's clock, and has computers move.

use std::time::Duration;

use super::authority::Host;
use super::news::News;
use super::record::Fact;
use crate::Time;
use crate::games::{BotRequest, Level, Seat, Turn};
use crate::room::wire::messages::Request;
use crate::room::{Command, Ending, MemberId, Proposal, RoomCode};
use crate::time::earliest;

/// A move is credited with its link's round trip, up to this.
const MAX_LAG: Duration = Duration::from_millis(500);
/// After a restart, a clock waits this long for its owner to call again.
const RETURN: Duration = Duration::from_secs(10);
/// A computer waits before it thinks, so that people can see what has just happened.
const PAUSE: Duration = Duration::from_millis(350);
const PAUSE_AFTER_CHANCE: Duration = Duration::from_secs(3);

/// Names one turn in one room, so that a computer's answer cannot be played in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BotRequestId {
    pub(super) room: RoomCode,
    number: u32,
    ply: u32,
    takebacks: u32,
    mover: MemberId,
}

/// What is known of the present turn beyond the records.
#[derive(Default)]
pub(super) struct Watch {
    id: Option<BotRequestId>,
    /// Not before the news of it could leave, so that a slow store costs nobody time.
    began: Option<Time>,
    /// Until when the clock waits for a mover who has not come back since a restart.
    pub awaits_return: Option<Time>,
    pub follows_chance: bool,
    asked: bool,
}

impl Watch {
    pub fn after_restart(now: Time) -> Self {
        Self { awaits_return: Some(now + RETURN), ..Self::default() }
    }

    /// Gives back time during which the host itself stood still.
    pub fn forgive(&mut self, stall: Duration) {
        self.began = self.began.map(|began| began + stall);
    }
}

impl Host {
    /// Draws whatever chance is due.
    pub fn deal(&mut self) {
        if self.room.table.live_turns().is_some_and(|turns| turns.rules.turn() == Turn::Chance) {
            let seed = format!("{:016x}", self.random.draw());
            self.record(Fact::Dealt { seed }).expect("chance is due");
            self.watch.follows_chance = !self.room.table.moves().is_empty();
        }
    }

    /// The milliseconds that the running clock has used in this turn.
    pub fn clock_used(&self, lag: Duration) -> u32 {
        let began = self
            .watch
            .began
            .filter(|_| self.running_clock().is_some() && self.watch.id == self.id());
        began.map_or(0, |began| (self.now - (began + lag.min(MAX_LAG))).as_millis() as u32)
    }

    /// Ends the mover's match if the clock has run out, even with `lag` allowed for.
    pub fn check_flag(&mut self, lag: Duration) {
        if let Some((seat, left)) = self.running_clock()
            && self.clock_used(lag) > left
        {
            self.record(Fact::Forfeited { seat, ending: Ending::OutOfTime })
                .expect("the match is on");
            self.tell(News::Everything);
        }
    }

    /// Does what is due, and gives a turn for which a computer is now wanted.
    pub fn watch_turn(&mut self) -> Option<BotRequestId> {
        self.check_flag(MAX_LAG);
        let id = self.id();
        if self.watch.id != id {
            (self.watch.id, self.watch.began, self.watch.asked) = (id, None, false);
        }
        if self.begins_at().is_some_and(|time| time <= self.now) {
            (self.watch.began, self.watch.awaits_return) = (Some(self.now), None);
        }
        let is_wanted = self.asks_at().is_some_and(|time| time <= self.now);
        self.watch.asked |= is_wanted;
        id.filter(|_| is_wanted)
    }

    pub fn watch_timeout(&self) -> Option<Time> {
        earliest([self.begins_at(), self.asks_at(), self.flag_at()])
    }

    pub fn flag_at(&self) -> Option<Time> {
        let (_, left) = self.running_clock()?;
        Some(self.watch.began? + MAX_LAG + Duration::from_millis(u64::from(left) + 1))
    }

    /// The turn as the computer's seat sees it, unless it has passed.
    pub fn request(&self, id: BotRequestId) -> Option<BotRequest> {
        let table = &self.room.table;
        let turns = table.live_turns().filter(|_| self.id() == Some(id))?;
        Some(BotRequest {
            game: table.game.id.into(),
            seats: table.players.len() as u8,
            level: self.computer_level()?,
            moves: turns.moves.clone(),
            view: turns.rules.view(turns.mover()),
        })
    }

    /// Plays a computer's move. If it has none that is legal, any legal one is better than a stuck match.
    pub fn handle_answer(&mut self, now: Time, id: BotRequestId, answer: Option<String>) {
        self.now = now;
        let Some(turns) = self.room.table.live_turns().filter(|_| self.id() == Some(id)) else {
            return;
        };
        let legal = turns.rules.legal_moves();
        if let Some(text) =
            answer.filter(|text| legal.contains(text)).or_else(|| self.random.pick(&legal).cloned())
        {
            self.act_for(id.mover, Command::Move { text });
        }
        self.handle_timeout(now);
    }

    /// A computer grants every takeback, and plays on for a win.
    pub fn answer_offer(&mut self) {
        let table = &self.room.table;
        let Some(offer) = table.live_turns().and_then(|turns| turns.offer) else { return };
        let asked = table.players[1 - offer.by.index()];
        match offer.what {
            _ if !self.is_computer(asked) => {}
            what @ Proposal::Takeback => self.act_for(asked, Command::Accept { what }),
            Proposal::Draw => self.act_for(asked, Command::Decline),
        }
    }

    fn act_for(&mut self, computer: MemberId, command: Command) {
        let table = &self.room.table;
        let (number, ply) = (Some(table.number), Some(table.moves().len() as u32));
        // It is refused only if its clock has just run out, or the room's history is full.
        let _ = self.obey(
            computer,
            Request { id: None, number, ply, takebacks: table.takebacks(), command },
            Duration::ZERO,
        );
    }

    fn id(&self) -> Option<BotRequestId> {
        let table = &self.room.table;
        let turns = table.live_turns()?;
        let (ply, mover) = (turns.moves.len() as u32, *table.players.get(turns.mover()?.index())?);
        Some(BotRequestId {
            room: self.code,
            number: table.number,
            ply,
            takebacks: turns.takebacks,
            mover,
        })
    }

    fn running_clock(&self) -> Option<(Seat, u32)> {
        let clocks = self.room.table.live_turns()?.clocks.as_ref()?;
        Some((clocks.running?, *clocks.left.get(clocks.running?.index())?))
    }

    fn computer_level(&self) -> Option<Level> {
        self.room.member(self.watch.id?.mover)?.computer
    }

    fn begins_at(&self) -> Option<Time> {
        let mover = self.watch.id?.mover;
        let is_timed = self.running_clock().is_some() || self.is_computer(mover);
        let is_back = self.audience.has(mover) || self.is_computer(mover);
        (is_timed && self.watch.began.is_none() && self.outbox.is_stored())
            .then(|| self.watch.awaits_return.filter(|_| !is_back).unwrap_or(self.now))
    }

    /// Computers do not play to an empty room, unless it would cost them their time.
    fn asks_at(&self) -> Option<Time> {
        self.computer_level()?;
        let is_needed = !self.audience.attendees.is_empty() || self.running_clock().is_some();
        let pause = if self.watch.follows_chance { PAUSE_AFTER_CHANCE } else { PAUSE };
        Some(self.watch.began.filter(|_| is_needed && !self.watch.asked)? + pause)
    }
}
