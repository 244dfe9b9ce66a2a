//! Moving and resigning.

use super::situation::Situation;
use super::{clocks, offers, results, turn_limit};
use crate::games::{MoveMatch, TIME_UP};
use crate::room::state::Event;
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::messages::Draft;
use crate::room::wire::outcome::Ending;

pub fn play(situation: &Situation, member: MemberId, typed: &str) -> Result<Vec<Event>, Denial> {
    let (seat, rules) = situation.seat_in_turns(member)?;
    if !situation.acting().contains(&seat) {
        return Err(Denial::NotYourTurn);
    }
    if clocks::has_run_out(situation) {
        return Err(Denial::OutOfTime);
    }
    if situation.game().is_some_and(|game| typed.len() > game.max_move()) {
        return Err(Denial::MoveTooLong);
    }
    let text = rules.clone().play(seat, typed).map_err(|reason| match reason.is_empty() {
        true => Denial::IllegalMove(rules.legal_moves(seat)),
        false => Denial::ForbiddenMove(reason),
    })?;
    let (table, mut events) = (situation.table(), vec![Event::Moved(seat, text)]);
    if clocks::running(situation).is_some() {
        events.push(Event::ClocksSet(clocks::after_move(
            table,
            clocks::time_left(situation),
            seat,
        )));
    }
    events.extend(turn_limit::handle_return(situation, member).filter(|_| !situation.is_automatic));
    if table.offer.is_some_and(|offer| offers::lapses(offer, seat)) {
        events.push(Event::OfferLapsed);
    }
    Ok(events)
}

/// Ends the phase. The drafts of those who have yet to move count as their moves.
pub fn time_up(situation: &Situation, rules: &MoveMatch) -> Vec<Event> {
    let (mut after, mut events) = (rules.clone(), Vec::new());
    for (seat, Draft { ply, text, .. }) in situation.drafts {
        let counts =
            !text.is_empty() && after.acting().contains(seat) && after.is_fresh(*seat, *ply);
        events.extend(
            counts
                .then(|| after.play(*seat, text).ok())
                .flatten()
                .map(|text| Event::Moved(*seat, text)),
        );
    }
    events.extend(
        (after.phase_number() == rules.phase_number())
            .then(|| Event::Moved(TIME_UP.0, TIME_UP.1.into())),
    );
    events
}

pub fn resign(situation: &Situation, member: MemberId) -> Result<Vec<Event>, Denial> {
    if situation.is_web() && situation.table().players.len() == 2 {
        return Ok(results::forfeit(
            situation,
            &[situation.seat_in_match(member)?],
            Ending::Resigned,
        ));
    }
    match situation.seat_in_turns(member)? {
        (seat, _) if situation.is_out(seat) => Err(Denial::OutOfMatch),
        (seat, _) => Ok(results::forfeit(situation, &[seat], Ending::Resigned)),
    }
}
