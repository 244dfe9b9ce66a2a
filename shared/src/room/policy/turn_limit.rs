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

/// When the present turn runs out. A phase with a deadline of its own has no other limit.
pub fn ends_at(situation: &Situation) -> Option<Time> {
    let seconds = situation.room.turn_limit?;
    let has_no_deadline =
        matches!(situation.live_rules()?.phase(), Phase::Acting { deadline: None, .. });
    let is_awaited = has_no_deadline && awaited(situation).next().is_some();
    is_awaited.then(|| situation.timing.limit_began + Duration::from_secs(seconds.into()))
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
