//! The opener's powers over the room itself.

use super::situation::Situation;
use crate::room::state::Event;
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;

pub fn lock(situation: &Situation, is_locked: bool) -> Result<Vec<Event>, Denial> {
    match situation.room.quick {
        true => Err(Denial::NotForStrangers),
        false => Ok(Vec::from_iter(
            (situation.room.is_locked != is_locked).then_some(Event::Locked(is_locked)),
        )),
    }
}

/// The two change places, so someone who stands in for an absent opener can give no more than they have.
pub fn make_opener(
    situation: &Situation,
    opener: MemberId,
    heir: MemberId,
) -> Result<Vec<Event>, Denial> {
    let can_open = heir != opener && situation.is_person(heir) && situation.is_here(heir);
    can_open.then(|| vec![Event::RanksSwapped(opener, heir)]).ok_or(Denial::NotAPerson)
}

pub fn reset_score(situation: &Situation) -> Vec<Event> {
    let room = situation.room;
    let has_score =
        room.draws > 0 || room.members.iter().any(|member| member.wins > 0 || member.points > 0);
    Vec::from_iter(has_score.then_some(Event::ScoreReset))
}
