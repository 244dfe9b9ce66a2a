//! The host of one room: its state, its clock, and the way in for each message.

use std::time::Duration;

use super::audience::Audience;
use super::limits::Limits;
use super::news::News;
use super::outbox::Outbox;
use super::record::{Fact, Record};
use super::referee::{BotRequestId, Watch};
use super::room::{Room, out_of_place};
use super::table::Play;
use crate::games::Game;
use crate::link::Peer;
use crate::room::wire::command::MAX_MOVE;
use crate::room::wire::messages::{ToGuest, ToHost};
use crate::room::wire::ticks::Steer;
use crate::room::{MemberId, Reason, Refusal, RoomCode, Status};
use crate::time::earliest;
use crate::{Random, Time};

/// Comings, goings and new names are announced at most this often, so that a class arriving at
/// once does not draw a snapshot for everyone from everyone.
const ROSTER_INTERVAL: Duration = Duration::from_millis(200);

/// How often a link gets an answer that no command of its own has earned.
const FAVOUR_INTERVAL: Duration = Duration::from_millis(250);

pub(super) struct Host {
    pub code: RoomCode,
    pub room: Room,
    pub audience: Audience,
    pub outbox: Outbox,
    pub watch: Watch,
    /// A turn for which a computer is wanted.
    pub wanted: Option<BotRequestId>,
    pub limits: Limits,
    pub random: Random,
    /// The time of the call that is being handled.
    pub now: Time,
    roster_changed: bool,
    roster_told: Option<Time>,
}

impl Host {
    /// Builds a room from all its records.
    pub fn rebuild(
        now: Time,
        games: &'static [Game],
        limits: Limits,
        records: &[Record],
        random: Random,
    ) -> Result<Self, Refusal> {
        let [Record { room: code, fact: Fact::Opened { game, seats, quick }, .. }, rest @ ..] =
            records
        else {
            return Err(out_of_place());
        };
        if (1..)
            .zip(records)
            .any(|(number, record)| (record.room, record.number) != (*code, number))
        {
            return Err(out_of_place());
        }
        let mut room = Room::open(games, game, Some(*seats), *quick)?;
        rest.iter().try_for_each(|record| room.apply(&record.fact))?;
        let mut host = Self::new(now, *code, room, limits, random);
        host.outbox = Outbox::new(*code, records.len() as u32);
        host.watch = Watch::after_restart(now);
        host.deal();
        Ok(host)
    }

    pub fn open(now: Time, code: RoomCode, room: Room, limits: Limits, random: Random) -> Self {
        let opened = Fact::Opened {
            game: room.table.game.id.into(),
            seats: room.table.seats,
            quick: room.quick,
        };
        let mut host = Self::new(now, code, room, limits, random);
        host.outbox.write(opened);
        host
    }

    fn new(now: Time, code: RoomCode, room: Room, limits: Limits, random: Random) -> Self {
        let (audience, outbox) = (Audience::new(now), Outbox::new(code, 0));
        Self {
            code,
            room,
            audience,
            outbox,
            watch: Watch::default(),
            wanted: None,
            limits,
            random,
            now,
            roster_changed: false,
            roster_told: None,
        }
    }

    /// Takes a message from a peer that is in the room, and whose link has a round trip of `lag`.
    pub fn handle_message(&mut self, now: Time, peer: Peer, message: ToHost, lag: Duration) {
        self.now = now;
        let rate = self.limits.message_rate.max(1);
        let Some(attendee) = self.audience.at(peer) else { return };
        let (member, id) = (attendee.member, message.id());
        let is_command = matches!(message, ToHost::Request(_));
        let outcome =
            match message {
                _ if !attendee.messages.spend(now, Duration::from_secs(1) / rate, 2 * rate) => {
                    Err(Reason::TooFast.because("That is too much at once. Slow down a little."))
                }
                ToHost::Request(request) => self.obey(member, request, lag),
                ToHost::Steer(steer) => self.steer(member, steer),
                ToHost::Point { at } => {
                    if at.len() <= MAX_MOVE && self.room.table.seat_of(member).is_some() {
                        attendee.pointer = Some(at);
                        self.tell_where(News::Pointers, &|other| other != member);
                    }
                    Ok(())
                }
                ToHost::Resync => {
                    if self.earns_favour(peer) {
                        self.tell_where(News::Everything, &|other| other == member);
                    }
                    Ok(())
                }
                ToHost::Open(_) | ToHost::Join(_) | ToHost::Resume(_) => Err(Reason::Malformed
                    .because("This link is in a room. Call again to enter another.")),
            };
        match outcome {
            Ok(()) if is_command => self.outbox.accept(peer, id),
            Err(error) if is_command || self.earns_favour(peer) => {
                self.outbox.send(peer, ToGuest::Refused { id, error })
            }
            _ => {}
        }
        self.handle_timeout(now);
    }

    pub fn handle_timeout(&mut self, now: Time) {
        self.now = now;
        while self.room.table.round().is_some_and(|round| round.is_due(now)) {
            self.tick();
        }
        self.wanted = self.watch_turn().or(self.wanted);
        if self.roster_due().is_some_and(|due| due <= now) {
            self.announce_roster();
        }
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        let tick = match &self.room.table.play {
            Play::Ticks(round) if self.room.table.status == Status::Playing => round.next_tick_at(),
            _ => None,
        };
        earliest([tick, self.roster_due(), self.watch_timeout()])
    }

    /// When the room may leave memory: once it has been empty for long enough, and all is stored.
    pub fn unload_at(&self) -> Option<Time> {
        let is_at_rest = self.outbox.is_stored() && self.flag_at().is_none();
        Some(self.audience.empty_since().filter(|_| is_at_rest)? + self.limits.idle)
    }

    pub fn record(&mut self, fact: Fact) -> Result<(), Refusal> {
        self.room.apply(&fact)?;
        self.outbox.write(fact);
        self.watch.follows_chance = false;
        self.deal();
        Ok(())
    }

    /// Has the roster announced soon, and says whether that will be at once.
    pub fn note_roster_change(&mut self) -> bool {
        self.roster_changed = true;
        self.roster_due().is_some_and(|due| due <= self.now)
    }

    pub fn announce_roster(&mut self) {
        (self.roster_changed, self.roster_told) = (false, Some(self.now));
        self.tell(News::Everything);
    }

    /// When a player who is away becomes overdue, or became so.
    pub fn overdue_at(&self, member: MemberId) -> Option<Time> {
        self.room.table.seat_of(member)?;
        self.room.member(member).filter(|member| member.computer.is_none())?;
        Some(self.audience.away_since(member)? + self.limits.grace)
    }

    pub fn is_overdue(&self, member: MemberId) -> bool {
        self.overdue_at(member).is_some_and(|time| time <= self.now)
    }

    fn roster_due(&self) -> Option<Time> {
        if self.roster_changed {
            return Some(self.roster_told.map_or(self.now, |told| told + ROSTER_INTERVAL));
        }
        let overdue = self.room.table.players.iter().filter_map(|&player| self.overdue_at(player));
        overdue.filter(|&time| Some(time) > self.roster_told).min()
    }

    fn earns_favour(&mut self, peer: Peer) -> bool {
        self.audience
            .at(peer)
            .is_some_and(|attendee| attendee.favours.spend(self.now, FAVOUR_INTERVAL, 4))
    }

    /// The seat comes from the link, so nobody can steer another's.
    fn steer(&mut self, member: MemberId, steer: Steer) -> Result<(), Refusal> {
        let table = &mut self.room.table;
        // Inputs are still on their way when a round ends.
        if steer.number != table.number || table.status == Status::Over {
            return Ok(());
        }
        let seat = table.seat_at(member, Status::Playing)?;
        let round = table
            .round()
            .ok_or_else(|| Reason::NotAllowed.because("This game has turns. Send a move."))?;
        round.handle_steer(self.now, seat, steer)
    }

    fn tick(&mut self) {
        let computers = self.room.computers();
        let winners =
            self.room.table.round().and_then(|round| round.tick(&computers, &mut self.random));
        self.tell(News::Ticks);
        if let Some(round) = self.room.table.round() {
            round.forget_skews();
        }
        if let Some(winners) = winners {
            self.record(Fact::Ended { winners }).expect("a round under way can end");
            self.tell(News::Everything);
        }
    }
}
