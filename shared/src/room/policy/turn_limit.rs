//! A limit on each turn, so that one slow player cannot stall the rest.

use std::time::Duration;

use super::situation::Situation;
use crate::Time;
use crate::games::{Phase, Seat};
use crate::room::state::Event;
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::outcome::Status;

/// After so many missed turns in a row, a computer plays without waiting.
const MISSES_UNTIL_IDLE: usize = 2;
/// A move that was made at the last moment may still be on its way.
const IN_FLIGHT: Duration = Duration::from_millis(500);

/// Between two players it is part of the terms, so it cannot change in the middle of their match.
pub fn set(situation: &Situation, seconds: Option<u32>) -> Result<Vec<Event>, Denial> {
    let table = situation.table();
    match seconds {
        _ if situation.room.quick => Err(Denial::NotForStrangers),
        _ if table.status == Status::Playing && table.players.len() == 2 && table.ply() > 0 => {
            Err(Denial::WrongStage(Status::Playing))
        }
        Some(..10 | 601..) => Err(Denial::BadTurnLimit),
        _ => Ok(Vec::from_iter(
            (seconds != situation.room.turn_limit).then_some(Event::TurnsLimited(seconds)),
        )),
    }
}

pub fn is_idle(situation: &Situation, seat: Seat) -> bool {
    situation.table().missed.iter().filter(|&&other| other == seat).count() >= MISSES_UNTIL_IDLE
}

/// Whether a computer chooses this seat's next move.
pub fn is_automatic(situation: &Situation, seat: Seat) -> bool {
    let table = situation.table();
    table.player(seat).is_some_and(|player| situation.room.is_computer(player))
        || table.overrun.contains(&seat)
        || is_idle(situation, seat)
}

/// The limit, if it holds now. It does not in a phase that has a deadline, is led, or can end without a move.
pub fn seconds(situation: &Situation) -> Option<u32> {
    let rules = situation
        .live_rules()
        .filter(|rules| !situation.table().is_slow() && !rules.is_led() && !rules.skips_absent())?;
    situation
        .room
        .turn_limit
        .filter(|_| matches!(rules.phase(), Phase::Acting { deadline: None, .. }))
}

/// When the present turn runs out.
pub fn ends_at(situation: &Situation) -> Option<Time> {
    let seconds = seconds(situation).filter(|_| awaited(situation).next().is_some())?;
    Some(situation.timing.limit_began + Duration::from_secs(seconds.into()))
}

pub fn missed_at(situation: &Situation) -> Option<Time> {
    Some(ends_at(situation)? + IN_FLIGHT)
}

pub fn miss(situation: &Situation) -> Vec<Event> {
    awaited(situation).map(Event::TurnMissed).collect()
}

/// What follows when a member shows that they are there.
pub fn handle_return(situation: &Situation, member: MemberId) -> Option<Event> {
    let seat = situation.seat_in_match(member).ok()?;
    situation.table().missed.contains(&seat).then_some(Event::Returned(seat))
}

fn awaited<'a>(situation: &'a Situation) -> impl Iterator<Item = Seat> + 'a {
    situation.acting().iter().copied().filter(|&seat| !is_automatic(situation, seat))
}
