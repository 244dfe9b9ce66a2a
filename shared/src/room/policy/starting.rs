//! Choosing the next match, agreeing to it, and starting it.

use super::situation::Situation;
use super::{results, seating};
use crate::games::{Game, Options};
use crate::room::state::{Event, Setup};
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::outcome::Status;
use crate::room::wire::terms::TimeControl;

/// A game, seats, a clock and options as they were typed.
pub struct Choice<'a> {
    pub game: &'a str,
    pub seats: Option<u8>,
    pub clock: Option<TimeControl>,
    pub options: Options,
}

/// Checks a choice. A quick match has as few seats as strangers can play with, so that it starts soon.
pub fn setup_for(games: &'static [Game], choice: Choice, quick: bool) -> Result<Setup, Denial> {
    let unknown = || Denial::UnknownGame(games.iter().map(|game| game.info.id).collect());
    let game = Game::find(games, choice.game).ok_or_else(unknown)?;
    let (&fewest, &most) = (game.info.seats.start(), game.info.seats.end());
    let seats = choice.seats.unwrap_or(if quick { fewest.max(2).min(most) } else { most });
    if !game.info.seats.contains(&seats) {
        return Err(Denial::WrongSeats(game));
    }
    if choice.clock.is_some() && !game.info.has_turns {
        return Err(Denial::ClockNeedsTurns);
    }
    let clock = choice.clock.map(TimeControl::checked).transpose()?;
    let options = choice
        .options
        .fit(game.info.options)
        .then(|| choice.options.or_defaults(game.info.options));
    Ok(Setup {
        game: game.info.id.into(),
        seats,
        clock,
        options: options.ok_or(Denial::WrongOption(game))?,
        version: game.info.version,
        is_open_ended: choice.seats.is_none() && !quick && seats > 2,
    })
}

/// Replaces the setup of the next match, if the host no longer has the rules that it names.
pub fn revise(situation: &Situation) -> Option<Vec<Event>> {
    let (old, table) = (situation.room.next_setup(), situation.table());
    let known = Game::find(situation.games, &old.game);
    if known.is_some_and(|game| {
        game.info.version == old.version && game.info.seats.contains(&old.seats)
    }) {
        return None;
    }
    let game = known.or(situation.games.first())?;
    let choice = Choice {
        game: game.info.id,
        seats: None,
        clock: None,
        options: old.options.or_defaults(game.info.options),
    };
    let setup = setup_for(situation.games, choice, situation.room.quick).ok()?;
    Some(match table.status {
        Status::Waiting => await_players(situation, setup.clone(), same_players(situation, &setup)),
        _ => vec![Event::Proposed(setup)],
    })
}

/// A finished match stays on the table, since somebody may still be looking at it.
pub fn propose(situation: &Situation, choice: Choice) -> Result<Vec<Event>, Denial> {
    let setup = next_setup(situation, choice)?;
    if setup == *situation.room.next_setup() {
        return Ok(Vec::new());
    }
    if situation.table().status == Status::Over {
        return Ok(vec![Event::Proposed(setup)]);
    }
    let players = same_players(situation, &setup);
    let needs_agreement = players.iter().filter(|&&player| situation.is_person(player)).count() > 1;
    let mut events = await_players(situation, setup.clone(), players);
    events.extend(needs_agreement.then_some(Event::Proposed(setup)));
    Ok(events)
}

pub fn agree(situation: &Situation, member: MemberId) -> Result<Vec<Event>, Denial> {
    let table = situation.table();
    if table.status == Status::Playing {
        situation.seat_in_match(member)?;
        return Err(Denial::WrongStage(Status::Playing));
    }
    let line_up = seating::line_up(situation);
    let mut agreed = seating::agreed(situation, &line_up);
    match () {
        () if !line_up.contains(&member) => Err(Denial::NotInNextMatch),
        () if agreed.contains(&member) => Ok(Vec::new()),
        () if table.status == Status::Waiting && !seating::are_enough(situation, &line_up) => {
            Err(Denial::WrongStage(Status::Waiting))
        }
        () => {
            agreed.push(member);
            Ok(vec![Event::Agreed { agreed, line_up }])
        }
    }
}

pub fn start(situation: &Situation, opener: MemberId) -> Result<Vec<Event>, Denial> {
    let (room, table) = (situation.room, situation.table());
    let is_playing = table.status == Status::Playing;
    if is_playing && situation.people_in_play().any(|(_, player)| player != opener) {
        return Err(Denial::WrongStage(Status::Playing));
    }
    let line_up = seating::line_up(situation);
    let last_players = seating::last_players(situation);
    let is_newcomer = |id: &MemberId| situation.is_person(*id) && !last_players.contains(id);
    let has_company = line_up.iter().any(|&id| id != opener && situation.is_person(id));
    let was_a_pair = table.status == Status::Over && !table.setup.is_party();
    match &room.proposal {
        _ if is_playing && !line_up.iter().any(is_newcomer) => {
            Err(Denial::WrongStage(Status::Playing))
        }
        _ if !seating::are_enough(situation, &line_up)
            && !seating::can_start_alone(situation, &line_up) =>
        {
            Err(Denial::TooFewPlayers)
        }
        Some(next) if has_company && (was_a_pair || !next.is_party()) => {
            Err(Denial::NeedsAgreement)
        }
        _ if is_playing => Ok([results::call_off(situation), begin(situation, line_up)].concat()),
        _ => Ok(begin(situation, line_up)),
    }
}

/// Asks for a seat in the next match, or withdraws.
pub fn queue(situation: &Situation, member: MemberId, wanted: bool) -> Result<Vec<Event>, Denial> {
    let (mut queue, table) = (situation.room.queue.clone(), situation.table());
    let has_seat = || {
        table.seat_of(member).is_some()
            && (table.status == Status::Playing || seating::line_up(situation).contains(&member))
    };
    let mut sitting_out = situation.room.sitting_out.clone();
    let is_back = sitting_out.extract_if(.., |&mut other| wanted && other == member).count() > 0;
    match wanted {
        _ if wanted == queue.contains(&member) => return Ok(Vec::new()),
        true if has_seat() && is_back => return Ok(vec![Event::SatOut(sitting_out)]),
        true if has_seat() => return Err(Denial::SeatedAlready),
        true => queue.push(member),
        false => queue.retain(|&other| other != member),
    }
    Ok(is_back
        .then_some(Event::SatOut(sitting_out))
        .into_iter()
        .chain([Event::Queued(queue)])
        .collect())
}

pub fn sit_out(situation: &Situation, member: MemberId) -> Vec<Event> {
    let (room, table) = (situation.room, situation.table());
    if room.sitting_out.contains(&member) {
        return Vec::new();
    }
    let without =
        |list: &[MemberId]| list.iter().copied().filter(|&other| other != member).collect();
    let mut events = vec![
        Event::SatOut([&room.sitting_out[..], &[member]].concat()),
        Event::Queued(without(&room.queue)),
    ];
    events
        .extend((table.status == Status::Waiting).then(|| Event::Seated(without(&table.players))));
    events
}

/// Starts the next match with these players.
pub fn begin(situation: &Situation, players: Vec<MemberId>) -> Vec<Event> {
    let (number, setup) = (situation.table().next_number(), situation.room.next_setup().clone());
    let leaving = spare_computers(situation, &players);
    let before = shelve(situation).into_iter().chain(seating::requeue(situation, &players));
    before.chain([Event::Started(number, setup, players)]).chain(leaving).collect()
}

/// Replaces the match with one that waits to start, with these players so far.
pub fn await_players(situation: &Situation, setup: Setup, players: Vec<MemberId>) -> Vec<Event> {
    let leaving = spare_computers(situation, &players);
    shelve(situation)
        .into_iter()
        .chain([Event::Awaited(situation.table().next_number(), setup, players)])
        .chain(leaving)
        .collect()
}

fn shelve(situation: &Situation) -> Option<Event> {
    situation
        .rules
        .filter(|_| situation.table().status == Status::Over)?
        .page(1)
        .map(|_| Event::Shelved)
}

/// A computer with no seat leaves the room, so that it cannot take a friend's seat later.
fn spare_computers(situation: &Situation, players: &[MemberId]) -> Vec<Event> {
    let computers = situation.room.members.iter().filter(|member| member.computer.is_some());
    computers.map(|member| member.id).filter(|id| !players.contains(id)).map(Event::Left).collect()
}

fn same_players(situation: &Situation, setup: &Setup) -> Vec<MemberId> {
    seating::fit(situation, setup, seating::last_players(situation), &[])
}

fn next_setup(situation: &Situation, mut choice: Choice) -> Result<Setup, Denial> {
    let (room, table) = (situation.room, situation.table());
    let has_moves = match situation.is_web() {
        true => table.web.last > 0,
        false => situation.rules.is_none() || !table.moves.is_empty(),
    };
    if table.status == Status::Playing && has_moves {
        return Err(Denial::WrongStage(Status::Playing));
    }
    let present = room.next_setup();
    if Game::find(situation.games, choice.game).is_some_and(|game| game.info.id == present.game) {
        choice.seats = choice.seats.or((!present.is_open_ended).then_some(present.seats));
        let declared =
            Game::find(situation.games, &present.game).map_or(&[][..], |game| game.info.options);
        let before = present.options.or_defaults(declared);
        choice.options =
            choice.options.iter().fold(before, |options, (name, typed)| options.with(name, &typed));
    }
    setup_for(situation.games, choice, room.quick)
}
