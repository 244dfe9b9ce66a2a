//! A couch game's match: which shared screen runs it, and who has which controller.

use super::situation::Situation;
use crate::Time;
use crate::games::Seat;
use crate::room::state::Event;
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::outcome::Status;

/// The controllers of the match that is under way. Only a couch game has any.
pub fn controllers(situation: &Situation) -> u8 {
    let is_live = situation.table().status == Status::Playing && situation.is_web();
    situation.game().filter(|_| is_live).map_or(0, |game| game.info.controllers)
}

/// Controllers wait for a screen, since the opener's own device may be about to become that.
pub fn due(situation: &Situation) -> Option<Event> {
    let (web, members) = (&situation.table().web, &situation.room.members);
    let mut present =
        members.iter().filter(|member| controllers(situation) > 0 && situation.is_here(member.id));
    let is_kept = |id: Option<MemberId>| {
        id.is_some_and(|id| situation.is_here(id) || situation.kept_until(id).is_some())
    };
    if !is_kept(web.screen)
        && let Some(screen) = present.clone().find(|member| member.is_screen)
    {
        return Some(Event::ScreenChosen(screen.id));
    }
    web.screen?;
    let mut holders = holders(situation);
    let newcomer = present
        .find(|member| situation.is_person(member.id) && !holders.contains(&Some(member.id)))?;
    let free = holders
        .iter()
        .position(Option::is_none)
        .or_else(|| holders.iter().position(|&id| !is_kept(id)))?;
    holders[free] = Some(newcomer.id);
    Some(Event::ControllersGiven(holders))
}

/// Whoever had the controller gets the member's old one, if there was one.
pub fn give(
    situation: &Situation,
    controller: Seat,
    member: MemberId,
) -> Result<Vec<Event>, Denial> {
    let mut holders = holders(situation);
    let before = *holders.get(controller.index()).ok_or(Denial::NoSuchController)?;
    (situation.is_person(member) && situation.is_here(member))
        .then_some(())
        .ok_or(Denial::NoSuchMember)?;
    holders
        .iter_mut()
        .filter(|holder| **holder == Some(member))
        .for_each(|holder| *holder = before);
    holders[controller.index()] = Some(member);
    Ok(Vec::from_iter((before != Some(member)).then_some(Event::ControllersGiven(holders))))
}

/// The next time at which someone who has gone can be replaced.
pub fn next_free_at(situation: &Situation) -> Option<Time> {
    let web = &situation.table().web;
    web.holders.iter().chain([&web.screen]).filter_map(|&id| situation.kept_until(id?)).min()
}

pub fn holders(situation: &Situation) -> Vec<Option<MemberId>> {
    let holder = |index: usize| {
        situation.table().web.holders.get(index).copied()?.filter(|&id| situation.is_person(id))
    };
    (0..controllers(situation).into()).map(holder).collect()
}
