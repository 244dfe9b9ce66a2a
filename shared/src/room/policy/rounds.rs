//! When a round of a tick game stands still for its players.

use std::time::Duration;

use super::drop_in;
use super::situation::{Halt, Situation};

/// A round for more than two starts without the slowest after this long, and then waits for nobody.
const GATHERING: Duration = Duration::from_secs(20);
const COUNTDOWN: Duration = Duration::from_secs(3);

/// Gives the halt that follows the situation's. Before its first tick a round needs no countdown, since games have their own.
pub fn halt(situation: &Situation, has_ticked: bool) -> Option<Halt> {
    let (now, old) = (situation.now, situation.halt);
    let is_looking = |id| situation.presence.is_looking(now, id);
    // Where people can drop in, a round stands still only for want of anyone at all.
    let is_party = match drop_in::is_allowed(situation) {
        true => situation.people_in_play().any(|(_, id)| is_looking(id)),
        false => situation.people_in_play().count() > 2,
    };
    let gathering = Some(situation.timing.match_began + GATHERING).filter(|_| is_party);
    let is_gathering = old.is_some_and(|old| !old.awaited.is_empty() || old.ends_at.is_none())
        && gathering > Some(now);
    let away = situation
        .people_in_play()
        .filter(|&(_, id)| (!is_party || is_gathering) && !is_looking(id));
    let awaited: Vec<_> = away.map(|(seat, _)| seat).collect();
    let counting = old.filter(|old| old.awaited.is_empty()).and_then(|old| old.ends_at);
    let is_restart = old.is_some_and(|old| old.is_restart);
    if !awaited.is_empty() {
        let since = old
            .filter(|old| awaited.iter().all(|seat| old.awaited.contains(seat)))
            .map_or(now, |old| old.since);
        return Some(Halt { awaited, since, ends_at: gathering, is_restart });
    }
    old.filter(|_| has_ticked || is_restart)?;
    let ends_at = Some(counting.unwrap_or(now + COUNTDOWN)).filter(|&time| time > now)?;
    Some(Halt { awaited, since: Default::default(), ends_at: Some(ends_at), is_restart })
}
