//! Draws and takebacks, which need the other player's consent.

use super::situation::Situation;
use super::{clocks, results};
use crate::games::{Seat, TAKEN_BACK};
use crate::room::state::Event;
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::outcome::Ending;
use crate::room::wire::terms::{Offer, Proposal};

pub fn offer(
    situation: &Situation,
    member: MemberId,
    what: Proposal,
) -> Result<Vec<Event>, Denial> {
    let (by, rules) = situation.seat_in_turns(member)?;
    if what == Proposal::Takeback && rules.can_take_back(by) {
        return Ok(vec![Event::Moved(TAKEN_BACK, by.0.to_string())]);
    }
    let (table, offer) = (situation.table(), Offer { what, by });
    let is_open = || {
        situation
            .game()
            .is_some_and(|game| game.info.has_turns && (!game.info.has_secrets || rules.is_open()))
    };
    let is_to_computer = table.players.iter().any(|&player| situation.room.is_computer(player));
    match (what, table.offer) {
        _ if table.players.len() != 2 || !is_open() => Err(Denial::HasNoOffers),
        (_, Some(standing)) if standing == offer => Ok(Vec::new()),
        // Two offers of a draw that cross are an agreement.
        (Proposal::Draw, Some(Offer { what: Proposal::Draw, .. })) => {
            Ok(carry_out(situation, offer))
        }
        (Proposal::Draw, _) if is_to_computer => Err(Denial::ComputerPlaysOn),
        (Proposal::Takeback, _) if !table.movers.contains(&by) => Err(Denial::NothingToTakeBack),
        (Proposal::Takeback, _) if is_to_computer => Ok(carry_out(situation, offer)),
        _ if table.offered.contains(&offer) => Err(Denial::OfferedAlready),
        _ => Ok(vec![Event::Offered(offer)]),
    }
}

pub fn accept(
    situation: &Situation,
    member: MemberId,
    what: Proposal,
) -> Result<Vec<Event>, Denial> {
    let (seat, _) = situation.seat_in_turns(member)?;
    let offer = situation.table().offer.filter(|offer| offer.what == what && offer.by != seat);
    Ok(carry_out(situation, offer.ok_or(Denial::NoSuchOffer)?))
}

/// For the player who made the offer, this withdraws it.
pub fn decline(situation: &Situation, member: MemberId) -> Result<Vec<Event>, Denial> {
    let (seat, _) = situation.seat_in_turns(member)?;
    let answer =
        |offer: Offer| if offer.by == seat { Event::OfferLapsed } else { Event::OfferDeclined };
    Ok(situation.table().offer.map(answer).into_iter().collect())
}

/// Whether a move by this seat makes the offer void.
pub fn lapses(offer: Offer, mover: Seat) -> bool {
    match offer.what {
        Proposal::Draw => mover != offer.by,
        Proposal::Takeback => mover == offer.by,
    }
}

fn carry_out(situation: &Situation, offer: Offer) -> Vec<Event> {
    if offer.what == Proposal::Draw {
        return results::end(situation, Vec::new(), Ending::Agreed);
    }
    let table = situation.table();
    let ply = table.movers.iter().rposition(|&mover| mover == offer.by).unwrap_or(0) as u32;
    let time_left =
        table.timed_from.map(|_| clocks::after_takeback(table, clocks::time_left(situation), ply));
    [Event::TakenBack(ply)].into_iter().chain(time_left.map(Event::ClocksSet)).collect()
}
