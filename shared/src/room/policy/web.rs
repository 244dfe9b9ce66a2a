//! A web game's match. The host cannot judge it, and only keeps its log and compares its players' results.

use std::cmp::Reverse;
use std::time::Duration;

use super::results;
use super::situation::Situation;
use crate::games::Standings;
use crate::room::state::{Event, bytes_of};
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::outcome::{Ending, Status};
use crate::room::wire::text::printable;
use crate::room::wire::web::{Append, MAX_LOG, Notes};
use crate::{Random, Time};

/// A player who is present has this long to report another result.
const OBJECTION: Duration = Duration::from_secs(5);
/// A note is cut to so many characters.
const MAX_NOTE: usize = 80;

/// Takes a whole batch, but for the updates that its writer has sent before. A game may write on after its result.
pub fn append(
    situation: &Situation,
    member: MemberId,
    batch: Append,
) -> Result<Vec<Event>, Denial> {
    let (table, Append { writer, first, text, notes, .. }) = (situation.table(), batch);
    match () {
        () if !situation.is_web() => return Err(Denial::NotAWebGame),
        () if table.status == Status::Waiting => return Err(Denial::WrongStage(Status::Waiting)),
        () if !situation.is_person(member) => return Err(Denial::OnlyWatches),
        () if table.setup.seats > 0 && table.seat_of(member).is_none() => {
            return Err(Denial::NotSeated);
        }
        () => {}
    }
    let known = table.web.count_of(member, writer);
    let counted = (first..u32::MAX).zip(text.split('\n')).filter(|(count, _)| *count > known);
    let (counts, updates): (Vec<_>, Vec<_>) =
        counted.map(|(count, line)| (count, line.into())).unzip();
    let Some(&count) = counts.last() else { return Ok(Vec::new()) };
    if table.web.bytes + bytes_of(&updates) > MAX_LOG {
        return Err(Denial::LogFull);
    }
    let clean = |note: Option<String>| Some(printable(&note?).chars().take(MAX_NOTE).collect());
    let mut merged = table.web.notes.clone();
    merged.update(Notes { info: clean(notes.info), summary: clean(notes.summary) });
    let noted = (merged != table.web.notes).then_some(Event::Noted(merged));
    Ok([Event::Appended { member, writer, count, updates }].into_iter().chain(noted).collect())
}

/// Only a seat's first report counts. A game repeats its report whenever it reads its log again.
pub fn report(
    situation: &Situation,
    member: MemberId,
    places: &[u8],
) -> Result<Vec<Event>, Denial> {
    situation.is_web().then_some(()).ok_or(Denial::NotAWebGame)?;
    let table = situation.table();
    let seat = table.seat_of(member).ok_or(Denial::NotSeated)?;
    (places.len() == table.players.len()).then_some(()).ok_or(Denial::BadPlaces)?;
    let is_news = table.status == Status::Playing
        && table.web.reports.iter().all(|(other, _)| *other != seat);
    let standings = Standings::by_rank(&places.iter().map(Reverse).collect::<Vec<_>>());
    Ok(Vec::from_iter(is_news.then_some(Event::Reported(seat, standings))))
}

/// One of two players can resign. The opener must not be able to call a lost match off instead.
pub fn end(situation: &Situation) -> Result<Vec<Event>, Denial> {
    situation.is_web().then_some(()).ok_or(Denial::NotAWebGame)?;
    match (situation.table().status, situation.table().players.len()) {
        (Status::Playing, 2) => Err(Denial::NeedsAgreement),
        (Status::Playing, 0) => Ok(results::finish(situation, Standings::unranked(), None)),
        (Status::Playing, _) => Ok(results::call_off(situation)),
        (other, _) => Err(Denial::WrongStage(other)),
    }
}

pub fn due(situation: &Situation, random: &mut Random) -> Vec<Event> {
    let (table, reports) = (situation.table(), &situation.table().web.reports);
    if table.seeds.is_empty() {
        return vec![Event::Dealt(format!("{:016x}", random.draw()))];
    }
    let Some((_, first)) = reports.first() else { return Vec::new() };
    let has_reported = |seat| reports.iter().any(|(other, _)| *other == seat);
    match () {
        () if reports.iter().any(|(_, other)| other != first) => {
            results::end(situation, Vec::new(), Ending::Disputed)
        }
        () if table.seated().all(|(seat, _)| has_reported(seat))
            || result_at(situation) <= Some(situation.now) =>
        {
            results::finish(situation, first.clone(), None)
        }
        () => Vec::new(),
    }
}

/// When a result that nobody has contradicted counts.
pub fn result_at(situation: &Situation) -> Option<Time> {
    let table = situation.table();
    let is_pending = table.status == Status::Playing && !table.web.reports.is_empty();
    is_pending.then(|| situation.timing.phase_began + OBJECTION)
}
