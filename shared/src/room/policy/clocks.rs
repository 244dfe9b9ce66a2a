//! The players' clocks. They are fair about lag, and a takeback gains nobody time.

use std::time::Duration;

use super::situation::Situation;
use crate::Time;
use crate::games::Seat;
use crate::room::state::{Event, Table};

/// A player is credited with their link's round trip, up to this.
const MAX_LAG: Duration = Duration::from_millis(500);
/// A takeback leaves this many milliseconds to a player who has already spent the increment.
const AFTER_TAKEBACK: u32 = 1000;

/// The seat whose clock is running.
pub fn running(situation: &Situation) -> Option<Seat> {
    situation.table().timed_from.and_then(|_| situation.mover())
}

/// Whether the clocks should start now. They do once each seat has had a move, or in a slow game at once.
pub fn should_start(table: &Table) -> bool {
    table.setup.clock.is_some()
        && table.timed_from.is_none()
        && (table.moves.len() >= table.players.len() || table.is_slow())
}

/// Each seat's milliseconds now.
pub fn time_left(situation: &Situation) -> Vec<u32> {
    let mut clocks = situation.table().time_left.clone();
    if let Some(left) = running(situation).and_then(|seat| clocks.get_mut(seat.index())) {
        *left = left.saturating_sub(used(situation));
    }
    clocks
}

/// Whether the mover's time had run out when their command was sent.
pub fn has_run_out(situation: &Situation) -> bool {
    movers_time(situation).is_some_and(|left| used(situation) > left)
}

/// When no move that is still on its way could be in time.
pub fn runs_out_at(situation: &Situation) -> Option<Time> {
    let left = Duration::from_millis(u64::from(movers_time(situation)?) + 1);
    Some(match slow_turn_has_lasted(situation) {
        Some(lasted) => situation.now + left.saturating_sub(lasted),
        None => situation.turn_began() + MAX_LAG + left,
    })
}

/// The clocks with the increment for a move by `mover`.
pub fn after_move(table: &Table, mut clocks: Vec<u32>, mover: Seat) -> Vec<u32> {
    if table.is_slow() {
        return table.time_left.clone();
    }
    if let Some(left) = clocks.get_mut(mover.index()) {
        *left = left.saturating_add(increment(table));
    }
    clocks
}

/// The clocks without the increments for the moves from `ply` on. Time that was used stays used.
pub fn after_takeback(table: &Table, mut clocks: Vec<u32>, ply: u32) -> Vec<u32> {
    if table.is_slow() {
        return table.time_left.clone();
    }
    let first_timed = table.timed_from.unwrap_or(u32::MAX).max(ply);
    for mover in table.movers.iter().skip(first_timed as usize) {
        if let Some(left) = clocks.get_mut(mover.index()) {
            *left = left.saturating_sub(increment(table)).max(AFTER_TAKEBACK.min(*left));
        }
    }
    clocks
}

/// Notes the date of a match that has just begun, and of each turn of a slow game.
pub fn date(situation: &Situation) -> Option<Event> {
    let table = situation.table();
    let is_due = (table.date.is_none() && table.moves.is_empty())
        || (table.is_slow() && table.turn_date.is_none());
    Some(Event::Dated((situation.date.filter(|_| is_due)? / 1000) as u32))
}

/// A slow game's time goes by the calendar, and so also runs while its room is out of memory.
fn slow_turn_has_lasted(situation: &Situation) -> Option<Duration> {
    let began = situation.table().turn_date.filter(|_| situation.table().is_slow())?;
    Some(Duration::from_millis(situation.date?.saturating_sub(1000 * u64::from(began))))
}

fn increment(table: &Table) -> u32 {
    table.setup.clock.map_or(0, |clock| clock.increment.saturating_mul(1000))
}

fn movers_time(situation: &Situation) -> Option<u32> {
    situation.table().time_left.get(running(situation)?.index()).copied()
}

fn used(situation: &Situation) -> u32 {
    let used = slow_turn_has_lasted(situation)
        .unwrap_or_else(|| situation.now - (situation.turn_began() + situation.lag.min(MAX_LAG)));
    used.as_millis().try_into().unwrap_or(u32::MAX)
}
