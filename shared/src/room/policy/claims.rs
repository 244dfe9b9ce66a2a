//! Going on without those who have kept the others waiting for too long.

use super::situation::Situation;
use super::{deadlines, playing, results, seating, starting};
use crate::games::Seat;
use crate::room::state::Event;
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::outcome::{Ending, Status};
use crate::room::wire::snapshot::Claim;

pub fn claim(situation: &Situation, member: MemberId) -> Result<Vec<Event>, Denial> {
    let mut overdue = deadlines::overdue(situation);
    overdue.retain(|&other| other != member);
    match situation.table().status {
        _ if overdue.is_empty() => Err(Denial::NotOverdue),
        Status::Playing => claim_match(situation, member, &overdue),
        _ => start_without(situation, member, &overdue),
    }
}

/// What the events of a claim amount to.
pub fn claim_outcome(events: &[Event]) -> Option<Claim> {
    events.iter().find_map(|event| match event {
        Event::Ended { ending: Some(Ending::CalledOff), .. } => Some(Claim::CallOff),
        Event::Drawn => Some(Claim::Draw),
        Event::Won(_) => Some(Claim::Win),
        Event::HandedOver(..) => Some(Claim::SeatComputers),
        Event::Moved(..) => Some(Claim::GoOn),
        Event::Started(..) => Some(Claim::Start),
        _ => None,
    })
}

/// Between matches the spectator goes to the head of the queue, since a result never changes.
pub fn give_seat(situation: &Situation, seat: Seat, to: MemberId) -> Result<Vec<Event>, Denial> {
    let (room, table) = (situation.room, situation.table());
    let is_playing = table.status == Status::Playing;
    let is_vacant = |&player: &MemberId| {
        deadlines::overdue(situation).contains(&player)
            && (is_playing || !situation.is_here(player))
    };
    table.player(seat).filter(is_vacant).ok_or(Denial::NotOverdue)?;
    if !situation.presence.has(to) || !situation.is_person(to) || table.seat_of(to).is_some() {
        return Err(Denial::NotASpectator);
    }
    if is_playing {
        let lapsed = table.offer.map(|_| Event::OfferLapsed);
        return Ok([Event::HandedOver(seat, to, Ending::Abandoned)]
            .into_iter()
            .chain(lapsed)
            .collect());
    }
    let others = room.queue.iter().copied().filter(|&other| other != to);
    let queue: Vec<_> = [to].into_iter().chain(others).collect();
    Ok(Vec::from_iter((queue != room.queue).then_some(Event::Queued(queue))))
}

fn claim_match(
    situation: &Situation,
    member: MemberId,
    overdue: &[MemberId],
) -> Result<Vec<Event>, Denial> {
    let table = situation.table();
    let seats: Vec<_> =
        table.seated().filter(|(_, id)| overdue.contains(id)).map(|(seat, _)| seat).collect();
    if let Some(rules) =
        situation.rules.filter(|rules| rules.skips_absent() && table.seat_of(member).is_some())
    {
        let are_all_late = situation.acting().iter().all(|seat| seats.contains(seat));
        return are_all_late.then(|| playing::time_up(situation, rules)).ok_or(Denial::NotOverdue);
    }
    let is_void = match situation.rules {
        // No computer can take a seat in a web game.
        _ if situation.is_web() => table.players.len() > 2 || table.web.last == 0,
        Some(_) => {
            table.players.len() == 2 && seats.iter().any(|seat| !table.movers.contains(seat))
        }
        None => table.players.len() == 2 && table.saved.is_none(),
    };
    match table.seat_of(member) {
        // When the players have all gone, or have long let the match be, a spectator may clear the table.
        None if situation
            .people_in_play()
            .all(|(seat, id)| seats.contains(&seat) || !situation.is_here(id))
            || deadlines::stands_still(situation) =>
        {
            Ok(results::call_off(situation))
        }
        None => Err(Denial::NotSeated),
        Some(_) if is_void => Ok(results::call_off(situation)),
        Some(_) => Ok(results::forfeit(situation, &seats, Ending::Abandoned)),
    }
}

fn start_without(
    situation: &Situation,
    member: MemberId,
    overdue: &[MemberId],
) -> Result<Vec<Event>, Denial> {
    let line_up = seating::line_up(situation);
    let undecided = seating::undecided(situation, &line_up);
    let has_agreed = seating::agreed(situation, &line_up).contains(&member)
        || situation.room.queue.contains(&member);
    if !has_agreed || undecided.iter().any(|other| !overdue.contains(other)) {
        return Err(Denial::NotOverdue);
    }
    let players = seating::line_up_without(situation, overdue);
    match seating::are_enough(situation, &players) && players.iter().all(|id| !overdue.contains(id))
    {
        true => Ok(starting::begin(situation, players)),
        false => Err(Denial::TooFewPlayers),
    }
}
