//! When the present turn began, and when a computer should be asked to take it.

use std::time::Duration;

use crate::Time;
use crate::room::policy::RETURN;
use crate::room::wire::code::RoomCode;
use crate::room::wire::member::MemberId;

/// A computer waits before it thinks, so that people can see what has just happened.
const PAUSE: Duration = Duration::from_millis(350);
const PAUSE_AFTER_CHANCE: Duration = Duration::from_secs(3);

/// Names one turn in one room, so that a computer's answer cannot be played in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BotRequestId {
    pub(super) room: RoomCode,
    pub(super) turn: TurnId,
}

/// A round of a tick game counts as one turn, with no mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnId {
    pub number: u32,
    pub ply: u32,
    pub takebacks: u32,
    pub mover: Option<MemberId>,
}

pub struct TurnTimer {
    pub turn: TurnId,
    pub began: Option<Time>,
    /// The record that must be stored before the turn begins.
    after_record: u32,
    /// Until when the turn waits for a mover who is away.
    awaits_mover: Time,
    pause: Duration,
    has_asked_bot: bool,
}

impl TurnTimer {
    pub fn new(turn: TurnId, after_record: u32, follows_chance: bool) -> Self {
        let pause = if follows_chance { PAUSE_AFTER_CHANCE } else { PAUSE };
        Self {
            turn,
            began: None,
            after_record,
            awaits_mover: Time::default(),
            pause,
            has_asked_bot: false,
        }
    }

    pub fn after_restart(now: Time, turn: TurnId) -> Self {
        Self { awaits_mover: now + RETURN, ..Self::new(turn, 0, false) }
    }

    /// When the turn can begin, if it has not yet. A time that has passed means at once.
    pub fn begins_at(&self, stored: u32, mover_is_here: bool) -> Option<Time> {
        let time = if mover_is_here { Time::default() } else { self.awaits_mover };
        (self.began.is_none() && stored >= self.after_record).then_some(time)
    }

    /// When to ask for the move, if the mover is a computer.
    pub fn asks_bot_at(&self) -> Option<Time> {
        Some(self.began.filter(|_| !self.has_asked_bot)? + self.pause)
    }

    pub fn ask_bot_again(&mut self) {
        self.has_asked_bot = false;
    }

    pub fn note_bot_asked(&mut self) {
        self.has_asked_bot = true;
    }
}
