//! How long the others must wait for someone. Every wait has an end.

use std::time::Duration;

use super::presence::RETURN;
use super::situation::Situation;
use super::{clocks, couch, drop_in, seating, turn_limit, web};
use crate::Time;
use crate::games::{Phase, Seat};
use crate::room::wire::member::MemberId;
use crate::room::wire::outcome::Status;
use crate::time::earliest;

/// With no clock, a player who is present may think for this many times the grace.
const THINKING_GRACES: u32 = 5;
/// A long move takes several round trips on a poor connection.
const IN_FLIGHT: Duration = Duration::from_millis(1500);

/// Someone for whom the others wait.
#[derive(Clone, Copy)]
pub struct Wait {
    pub member: MemberId,
    pub overdue_at: Time,
    /// A player who is merely thinking is shown no countdown.
    pub is_shown: bool,
}

pub fn waits(situation: &Situation) -> Vec<Wait> {
    let (presence, grace) = (situation.presence, situation.grace);
    let mut waits: Vec<_> = situation
        .people_in_play()
        .filter_map(|(seat, member)| absence(situation, seat, member))
        .collect();
    match situation.table().status {
        Status::Playing => waits.extend(thinkers(situation)),
        _ => waits.extend(undecided(situation).into_iter().filter_map(|member| {
            let since = presence.here_since(member)?.max(situation.timing.first_agreement);
            Some(Wait { member, overdue_at: since + grace, is_shown: true })
        })),
    }
    waits
}

/// Someone who is away keeps the others waiting only while the match needs something of them.
fn absence(situation: &Situation, seat: Seat, member: MemberId) -> Option<Wait> {
    // In a slow game it is normal to be away.
    let wait = |overdue_at| {
        (!situation.table().is_slow()).then_some(Wait { member, overdue_at, is_shown: true })
    };
    if situation.table().status == Status::Playing
        && situation.game().is_some_and(|game| game.info.is_real_time)
    {
        return wait(
            situation
                .halt
                .filter(|halt| halt.awaited.contains(&seat) && halt.ends_at.is_none())?
                .since
                + situation.grace,
        );
    }
    let since = situation.presence.away_since(member)?.max(situation.timing.match_began);
    let Some(rules) = situation.live_rules() else { return wait(since + situation.grace) };
    situation.acting().contains(&seat).then_some(())?;
    match phase_ends_at(situation) {
        _ if !rules.skips_absent() => wait(since.max(owed_since(situation)) + situation.grace),
        // Someone who has seen the phase begin keeps the time that it gives them.
        Some(_) if since > situation.timing.phase_began => None,
        _ => wait(since + RETURN),
    }
}

/// Where seats act together, the moves of the others do not start a player's time afresh.
fn owed_since(situation: &Situation) -> Time {
    if situation.game().is_some_and(|game| game.info.has_turns) {
        situation.turn_began()
    } else {
        situation.timing.phase_began
    }
}

pub fn overdue(situation: &Situation) -> Vec<MemberId> {
    let passed = waits(situation).into_iter().filter(|wait| wait.overdue_at <= situation.now);
    passed.map(|wait| wait.member).collect()
}

/// When a match with a clock, or between strangers, is called off for want of a first move.
pub fn called_off_at(situation: &Situation) -> Option<Time> {
    let table = situation.table();
    let is_opening = (table.setup.clock.is_some() || situation.room.quick)
        && table.timed_from.is_none()
        && table.moves.len() < table.players.len()
        && phase_ends_at(situation).is_none();
    let keeps_someone_waiting = || {
        let mover = situation.mover().and_then(|seat| table.player(seat));
        mover.is_some_and(|id| situation.is_person(id)) && situation.people_in_play().count() > 1
    };
    (is_opening && keeps_someone_waiting()).then(|| situation.turn_began() + situation.grace)
}

/// The present phase's deadline, as the players are told it.
pub fn phase_ends_at(situation: &Situation) -> Option<Time> {
    match situation.live_rules()?.phase() {
        Phase::Acting { deadline, .. } => Some(situation.timing.phase_began + (*deadline)?),
        _ => None,
    }
}

/// When the rules are told that time is up: once no move that was made before the deadline can still be on its way.
pub fn time_up_at(situation: &Situation) -> Option<Time> {
    phase_ends_at(situation).map(|time| time + IN_FLIGHT)
}

/// When a spectator may call off a match in which nobody moves, and nobody claims.
pub fn stands_still_at(situation: &Situation) -> Option<Time> {
    let paused = situation.halt.filter(|halt| !halt.awaited.is_empty()).map(|halt| halt.since);
    let since = paused.or_else(|| thinkers(situation).first().map(|_| situation.turn_began()))?;
    Some(since + situation.grace * THINKING_GRACES * 2)
}

pub fn stands_still(situation: &Situation) -> bool {
    stands_still_at(situation).is_some_and(|time| time <= situation.now)
}

/// Until when a match that the others have agreed to waits for one of its players who has just gone.
pub fn start_waits_until(situation: &Situation) -> Option<Time> {
    let people = situation.room.line_up.iter().filter(|&&id| situation.is_person(id));
    let last_gone = people.filter_map(|&id| situation.presence.away_since(id)).max()?;
    Some(last_gone + RETURN).filter(|&time| time > situation.now)
}

/// The next time at which any wait ends.
pub fn next(situation: &Situation) -> Option<Time> {
    let overdue = waits(situation).into_iter().map(|wait| wait.overdue_at);
    let coming =
        overdue.chain(stands_still_at(situation)).filter(|&time| time > situation.now).min();
    earliest([
        coming,
        called_off_at(situation),
        time_up_at(situation),
        turn_limit::missed_at(situation),
        start_waits_until(situation),
        situation.halt.and_then(|halt| halt.ends_at),
        web::result_at(situation),
        couch::next_free_at(situation),
        drop_in::next_free_at(situation),
        clocks::runs_out_at(situation),
    ])
}

/// The time counts only while another player has been there to wait, or else a player who comes
/// back could claim a match from the one who waited for them. The mover cannot start it afresh.
fn thinkers(situation: &Situation) -> Vec<Wait> {
    let wait = |&seat| {
        let member = situation.table().player(seat).filter(|&id| situation.is_person(id))?;
        let others = situation.people_in_play().filter(|&(_, other)| other != member);
        let arrivals = others.filter_map(|(_, other)| situation.presence.here_since(other));
        let since = arrivals.min().unwrap_or_default().max(situation.turn_began());
        Some(Wait {
            member,
            overdue_at: since + situation.grace * THINKING_GRACES,
            is_shown: false,
        })
    };
    let has_limit = clocks::running(situation).is_some()
        || phase_ends_at(situation).is_some()
        || turn_limit::seconds(situation).is_some();
    situation.acting().iter().filter(|_| !has_limit).filter_map(wait).collect()
}

/// Nobody is waited for until somebody has agreed to play, or has asked for a seat.
fn undecided(situation: &Situation) -> Vec<MemberId> {
    let has_queue = situation.room.queue.iter().any(|&id| situation.is_here(id));
    if situation.room.agreed.is_empty() && !has_queue {
        return Vec::new();
    }
    let line_up = seating::line_up(situation);
    let undecided = seating::undecided(situation, &line_up);
    match (seating::agreed(situation, &line_up).is_empty(), has_queue) {
        (true, false) => Vec::new(),
        // All of them have only asked for a seat, and one must still say that they are ready.
        (true, true) if undecided.is_empty() => line_up,
        _ => undecided,
    }
}
