//! What happens without being asked.

use super::situation::Situation;
use super::{clocks, deadlines, results, seating, starting};
use crate::Random;
use crate::games::{Turn, TurnMatch};
use crate::room::state::Event;
use crate::room::wire::outcome::{Ending, Status};

/// A snapshot holds every move, and must fit one message. The longest chess game had 538.
const MAX_PLIES: usize = 2000;

/// The next events that are due. A host applies them, and asks again until there are none.
pub fn due(situation: &Situation, random: &mut Random) -> Vec<Event> {
    match (situation.table().status, situation.rules) {
        (Status::Playing, Some(rules)) => in_match(situation, rules, random),
        (Status::Playing, None) => Vec::new(),
        (Status::Waiting | Status::Over, _) => between_matches(situation),
    }
}

fn in_match(situation: &Situation, rules: &dyn TurnMatch, random: &mut Random) -> Vec<Event> {
    let table = situation.table();
    let has_passed = |deadline: Option<_>| deadline.is_some_and(|time| time <= situation.now);
    match rules.turn() {
        Turn::Over { winners } => results::end(situation, winners, None),
        _ if table.moves.len().max(table.seeds.len()) >= MAX_PLIES => {
            results::end(situation, Vec::new(), Some(Ending::TooLong))
        }
        Turn::Chance => vec![Event::Dealt(format!("{:016x}", random.draw()))],
        Turn::Of(_) if clocks::should_start(table) => vec![Event::ClocksStarted],
        Turn::Of(seat) if has_passed(clocks::runs_out_at(situation)) => {
            results::forfeit(situation, &[seat], Ending::OutOfTime)
        }
        Turn::Of(_) if has_passed(deadlines::called_off_at(situation)) => {
            results::call_off(situation)
        }
        Turn::Of(_) => Vec::new(),
    }
}

fn between_matches(situation: &Situation) -> Vec<Event> {
    let (room, table) = (situation.room, situation.table());
    let (is_waiting, seats) = (table.status == Status::Waiting, usize::from(table.setup.seats));
    if is_waiting && table.players.len() < seats {
        let unseated = seating::waiting(situation)
            .filter(|&id| situation.is_here(id) && table.seat_of(id).is_none());
        let players: Vec<_> = table.players.iter().copied().chain(unseated).take(seats).collect();
        if players != table.players {
            return vec![Event::Seated(players)];
        }
    }
    if !is_waiting && room.agreed.is_empty() {
        return Vec::new();
    }
    let line_up = seating::line_up(situation);
    let is_full = is_waiting && room.proposal.is_none() && line_up.len() == seats;
    let is_agreed = seating::agreed(situation, &line_up).iter().any(|&id| situation.is_here(id))
        && seating::undecided(situation, &line_up).is_empty()
        && seating::are_enough(situation, &line_up)
        && deadlines::start_waits_until(situation).is_none();
    if is_full || is_agreed { starting::begin(situation, line_up) } else { Vec::new() }
}
