//! What happens without being asked.

use super::situation::Situation;
use super::{
    clocks, couch, deadlines, drop_in, playing, results, seating, starting, turn_limit, web,
};
use crate::Random;
use crate::games::{MoveMatch, Phase};
use crate::room::state::Event;
use crate::room::wire::outcome::{Ending, Status};

/// A snapshot holds every move, and must fit one message. The longest chess game had 538.
const MAX_PLIES: usize = 2000;
/// All the moves of a match come to at most this many bytes.
const MAX_BYTES: usize = 2 << 20;

/// The next events that are due. A host applies them, and asks again until there are none.
pub fn due(situation: &Situation, random: &mut Random) -> Vec<Event> {
    match (situation.table().status, situation.rules, situation.closed) {
        (Status::Playing, _, Some(cause)) => results::end(situation, Vec::new(), cause),
        (Status::Playing, Some(rules), _) => in_match(situation, rules, random),
        (Status::Playing, None, _) if situation.is_web() => {
            couch::due(situation).map_or_else(|| web::due(situation, random), |event| vec![event])
        }
        (Status::Playing, None, _) => Vec::from_iter(drop_in::due(situation)),
        (Status::Waiting | Status::Over, ..) => {
            starting::revise(situation).unwrap_or_else(|| between_matches(situation))
        }
    }
}

fn in_match(situation: &Situation, rules: &MoveMatch, random: &mut Random) -> Vec<Event> {
    let table = situation.table();
    let has_passed = |deadline: Option<_>| deadline.is_some_and(|time| time <= situation.now);
    let is_too_long = || {
        table.moves.len().max(table.seeds.len()) >= MAX_PLIES
            || table.moves.iter().map(String::len).sum::<usize>() >= MAX_BYTES
    };
    match rules.phase() {
        Phase::Over(standings) => results::finish(situation, standings.clone(), None),
        _ if is_too_long() => results::end(situation, Vec::new(), Ending::TooLong),
        Phase::Chance => vec![Event::Dealt(format!("{:016x}", random.draw()))],
        _ if clocks::should_start(table) => vec![Event::ClocksStarted],
        _ if let Some(dated) = clocks::date(situation) => vec![dated],
        _ if has_passed(clocks::runs_out_at(situation))
            && table.moves.len() < table.players.len()
            && table.is_slow() =>
        {
            results::call_off(situation)
        }
        _ if has_passed(clocks::runs_out_at(situation)) => {
            results::forfeit(situation, rules.acting(), Ending::OutOfTime)
        }
        _ if has_passed(deadlines::time_up_at(situation)) => playing::time_up(situation, rules),
        _ if has_passed(turn_limit::missed_at(situation)) => turn_limit::miss(situation),
        _ if has_passed(deadlines::called_off_at(situation)) => results::call_off(situation),
        _ => Vec::new(),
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
    // Whoever has lost an announced seat to someone in the queue is put in it at once.
    if !is_waiting
        && !room.queue.is_empty()
        && let Some(queued) = seating::requeue(situation, &seating::line_up(situation))
    {
        return vec![queued];
    }
    if !is_waiting && room.agreed.is_empty() {
        return Vec::new();
    }
    let line_up = seating::line_up(situation);
    let is_full = is_waiting
        && room.proposal.is_none()
        && line_up.len() == seats
        && (!table.setup.is_open_ended
            || line_up.last().is_some_and(|&last| room.is_computer(last)));
    let is_agreed = seating::agreed(situation, &line_up).iter().any(|&id| situation.is_here(id))
        && seating::undecided(situation, &line_up).is_empty()
        && seating::are_enough(situation, &line_up)
        && deadlines::start_waits_until(situation).is_none();
    if is_full || is_agreed { starting::begin(situation, line_up) } else { Vec::new() }
}
