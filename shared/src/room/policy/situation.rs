//! All that a decision may depend on.

use std::cell::OnceCell;
use std::time::Duration;

use super::presence::{Newcomer, Presence};
use crate::Time;
use crate::games::{Game, MoveMatch, Seat};
use crate::room::state::{Room, Setup, Table};
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::messages::Draft;
use crate::room::wire::outcome::{Ending, Status};

/// All that the policy knows. Its times leave out any stretch in which the host was stopped or could not store anything.
pub struct Situation<'a> {
    pub room: &'a Room,
    /// The present position, in a game of moves.
    pub rules: Option<&'a MoveMatch>,
    /// Why the rules cannot be run for this match, if they cannot.
    pub closed: Option<Ending>,
    pub presence: &'a Presence,
    /// Those who wait to be let in, longest first.
    pub at_the_door: &'a [Newcomer],
    /// The moves that players are still working on.
    pub drafts: &'a [(Seat, Draft)],
    pub halt: Option<&'a Halt>,
    pub timing: Timing,
    pub now: Time,
    /// The milliseconds since 1970, if the driver has told them. Unlike `now`, they run while the host is stopped.
    pub date: Option<u64>,
    /// The round trip of the link whose command is being decided.
    pub lag: Duration,
    /// A computer has chosen the move that is being decided.
    pub is_automatic: bool,
    pub games: &'static [Game],
    pub grace: Duration,
    pub max_members: usize,
    pub memo: Memo,
}

/// What takes a pass over all members to find, and is asked for on behalf of each of them.
#[derive(Default)]
pub struct Memo {
    opener: OnceCell<Option<MemberId>>,
    pub(super) line_up: OnceCell<Vec<MemberId>>,
}

/// A round that stands still.
#[derive(Clone, Default, PartialEq)]
pub struct Halt {
    pub awaited: Vec<Seat>,
    pub since: Time,
    pub ends_at: Option<Time>,
    /// The round was under way when its room was loaded.
    pub is_restart: bool,
}

/// When each wait began, or when the room was loaded if that was later.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub match_began: Time,
    /// A turn begins once the news of it can leave, so that a slow store costs nobody time.
    pub turn_began: Option<Time>,
    pub phase_began: Time,
    /// The room's limit on turns counts from here.
    pub limit_began: Time,
    pub first_agreement: Time,
}

impl<'a> Situation<'a> {
    pub fn table(&self) -> &'a Table {
        &self.room.table
    }

    /// Of the people present, the one who ranks first. So the powers pass on, and come back.
    pub fn opener(&self) -> Option<MemberId> {
        *self.memo.opener.get_or_init(|| {
            let people = self.room.members.iter().filter(|member| !member.is_screen);
            let present = people.filter(|member| self.presence.has(member.id));
            present.min_by_key(|member| member.rank()).map(|member| member.id)
        })
    }

    /// A computer is always here, unless it was removed.
    pub fn is_here(&self, id: MemberId) -> bool {
        self.room.member(id).is_some_and(|member| {
            !member.removed && (member.computer.is_some() || self.presence.has(id))
        })
    }

    pub fn is_person(&self, id: MemberId) -> bool {
        self.room
            .member(id)
            .is_some_and(|member| member.computer.is_none() && !member.is_screen && !member.removed)
    }

    /// The turn game, while one is under way.
    pub fn live_rules(&self) -> Option<&'a MoveMatch> {
        self.rules.filter(|_| self.table().status == Status::Playing)
    }

    pub fn game(&self) -> Option<&'static Game> {
        self.games.iter().find(|game| game.info.id == self.table().setup.game)
    }

    pub fn is_web(&self) -> bool {
        self.closed.is_none() && self.is_web_game(&self.table().setup)
    }

    pub fn is_web_game(&self, setup: &Setup) -> bool {
        self.games.iter().any(|game| game.info.is_web && game.info.id == setup.game)
    }

    pub fn acting(&self) -> &'a [Seat] {
        let Some(rules) = self.live_rules() else { return &[] };
        let rank = |seat: &&Seat| {
            let member = self.table().player(**seat).and_then(|id| self.room.member(id));
            member.map(|member| {
                (!self.presence.has(member.id), member.computer.is_some(), member.rank())
            })
        };
        let leader =
            || rules.acting().iter().min_by_key(rank).map_or(&[][..], std::slice::from_ref);
        if rules.is_led() { leader() } else { rules.acting() }
    }

    /// The first seat that is acting, which in a turn game is the only one.
    pub fn mover(&self) -> Option<Seat> {
        self.acting().first().copied()
    }

    pub fn is_out(&self, seat: Seat) -> bool {
        self.live_rules().is_some_and(|rules| rules.is_out(seat))
    }

    /// The seated people, less those who are out of the match.
    pub fn people_in_play(&self) -> impl Iterator<Item = (Seat, MemberId)> {
        self.table().seated().filter(|&(seat, id)| self.is_person(id) && !self.is_out(seat))
    }

    /// Until when someone who has just gone keeps their place, if that is yet to come.
    pub fn kept_until(&self, id: MemberId) -> Option<Time> {
        Some(self.presence.away_since(id)? + super::presence::RETURN)
            .filter(|&time| time > self.now)
    }

    /// A turn that has not begun has lasted no time so far.
    pub fn turn_began(&self) -> Time {
        self.timing.turn_began.unwrap_or(self.now)
    }

    /// The member's seat, if they have one in a match that is under way.
    pub fn seat_in_match(&self, member: MemberId) -> Result<Seat, Denial> {
        let seat = self.table().seat_of(member).ok_or(Denial::NotSeated)?;
        match self.table().status {
            Status::Playing => Ok(seat),
            other => Err(Denial::WrongStage(other)),
        }
    }

    /// The member's seat and the position, if they play in a turn game that is under way.
    pub fn seat_in_turns(&self, member: MemberId) -> Result<(Seat, &'a MoveMatch), Denial> {
        Ok((self.seat_in_match(member)?, self.rules.ok_or(Denial::HasNoTurns)?))
    }
}
