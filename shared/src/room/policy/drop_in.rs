//! Who has which seat, in a round that people can join and leave.

use super::seating;
use super::situation::Situation;
use crate::Time;
use crate::games::Seat;
use crate::room::state::Event;
use crate::room::wire::member::MemberId;
use crate::room::wire::outcome::Status;

pub fn is_allowed(situation: &Situation) -> bool {
    situation.table().status == Status::Playing
        && situation.game().is_some_and(|game| game.info.has_drop_in)
}

/// The seats that are being played, if people can drop in.
pub fn present(situation: &Situation) -> Option<Vec<Seat>> {
    let plays =
        |id| situation.room.is_computer(id) || situation.presence.is_looking(situation.now, id);
    is_allowed(situation).then(|| {
        situation.table().seated().filter(|&(_, id)| plays(id)).map(|(seat, _)| seat).collect()
    })
}

/// A newcomer takes a free seat, or else that of someone who has gone, or else a computer's.
pub fn due(situation: &Situation) -> Option<Event> {
    let (room, table) =
        (situation.room, Some(situation.table()).filter(|_| is_allowed(situation))?);
    let newcomer = seating::waiting(situation).find(|&id| {
        situation.is_person(id) && situation.is_here(id) && table.seat_of(id).is_none()
    })?;
    let mut players = table.players.clone();
    if players.len() < table.setup.seats.into() {
        players.push(newcomer);
    } else {
        let has_gone = |&id: &MemberId| {
            !room.is_computer(id) && !situation.is_here(id) && situation.kept_until(id).is_none()
        };
        let seat = players
            .iter()
            .position(has_gone)
            .or_else(|| players.iter().position(|&id| room.is_computer(id)))?;
        players[seat] = newcomer;
    }
    Some(Event::Seated(players))
}

/// The next time at which someone who has gone can be replaced.
pub fn next_free_at(situation: &Situation) -> Option<Time> {
    is_allowed(situation)
        .then(|| situation.people_in_play().filter_map(|(_, id)| situation.kept_until(id)).min())?
}
