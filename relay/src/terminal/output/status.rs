//! How a room stands, in sentences for a terminal.

use stringphone_shared::games::{Seat, Standings};
use stringphone_shared::room::{
    Claim, Ending, Handover, MemberId, Offer, Proposal, Snapshot, Status,
};

use crate::terminal::commands;

/// The last line says whose turn it is, or what is awaited.
pub fn lines(room: &Snapshot) -> Vec<String> {
    let current = &room.current;
    let mut lines: Vec<_> =
        current.handovers.iter().map(|handover| handed_over(room, handover)).collect();
    lines.extend(current.declined.map(|offer| {
        format!(
            "The {} was declined.",
            if offer.what == Proposal::Draw { "draw" } else { "takeback" }
        )
    }));
    lines.extend(current.offer.map(|offer| offered(room, offer)));
    lines.extend(current.called_off_in.map(|millis| {
        format!("With no move in {} s, the match is called off.", millis.div_ceil(1000))
    }));
    lines.extend(
        room.claim.map(|claim| format!("You have waited long enough: /claim {}.", outcome(claim))),
    );
    lines.extend(
        current.phase_ends_in.map(|millis| format!("Time is up in {} s.", millis.div_ceil(1000))),
    );
    lines.extend(current.standings.as_ref().map(|standings| places(room, standings)));
    lines.extend(room.knocks.iter().map(|knock| {
        let kind = if knock.screen { ", a shared screen," } else { "" };
        format!("{}{kind} waits to be let in.", knock.name)
    }));
    lines.extend(next_match(room));
    lines.push(format!("You can type: {}", commands::available(room).join(", ")));
    lines.push(match current.status {
        Status::Waiting if current.players.len() == usize::from(current.seats) => {
            "Waiting for the players to agree.".into()
        }
        Status::Waiting => {
            format!("Waiting for players: {} of {} are here.", current.players.len(), current.seats)
        }
        Status::Playing if current.position.tick.is_some() => "The round is on.".into(),
        Status::Playing if current.position.acting().is_empty() => "The match is on.".into(),
        Status::Playing if !current.is_own_turn() => {
            format!("Waiting for {}.", seated(room, current.position.acting()))
        }
        Status::Playing if current.position.legal.is_empty() => "Your turn: type your move.".into(),
        Status::Playing => format!("Your turn: {}", current.position.legal.join(" ")),
        Status::Over => result(room),
    });
    lines
}

fn names(room: &Snapshot, ids: impl Iterator<Item = MemberId>) -> String {
    let name = |id| {
        if id == room.you {
            "You"
        } else {
            room.member(id).map_or("Someone", |member| &member.name)
        }
    };
    ids.map(name).collect::<Vec<_>>().join(" and ")
}

fn seated(room: &Snapshot, seats: &[Seat]) -> String {
    names(room, seats.iter().filter_map(|&seat| Some(room.player(seat)?.id)))
}

fn handed_over(room: &Snapshot, Handover { seat, ply, name, cause, .. }: &Handover) -> String {
    let cause = match cause {
        Ending::Resigned => "resigned",
        Ending::OutOfTime => "ran out of time",
        _ => "stayed away",
    };
    format!("{name} {cause} after move {ply}. The seat went to {}.", seated(room, &[*seat]))
}

fn offered(room: &Snapshot, offer: Offer) -> String {
    let what = if offer.what == Proposal::Draw { "offered a draw" } else { "asked for a takeback" };
    let answers = match room.current.seat {
        Some(seat) if seat == offer.by => ": /decline withdraws it",
        Some(_) => ": /accept or /decline",
        None => "",
    };
    format!("{} {what}{answers}.", seated(room, &[offer.by]))
}

fn outcome(claim: Claim) -> &'static str {
    match claim {
        Claim::Win => "wins the match",
        Claim::Draw => "draws the match",
        Claim::SeatComputers => "seats a computer",
        Claim::Start => "starts without the others",
        _ => "calls the match off",
    }
}

fn next_match(room: &Snapshot) -> Option<String> {
    let next = room.next.as_ref()?;
    let clock = next.clock.map(|clock| format!(" at {clock}")).unwrap_or_default();
    let options: String =
        next.options.iter().map(|(name, value)| format!(" {name}={value}")).collect();
    let agreed = match next.agreed.is_empty() {
        true => String::new(),
        false => format!(" {} asked for a /rematch.", names(room, next.agreed.iter().copied())),
    };
    Some(format!(
        "Next: {}{clock}{options}, for {}.{agreed}",
        next.game,
        names(room, next.players.iter().copied())
    ))
}

fn places(room: &Snapshot, standings: &Standings) -> String {
    let row = |((seat, _), place): ((Seat, _), &u8)| {
        let team = standings
            .teams
            .get(seat.index())
            .map(|team| format!(", team {}", u32::from(*team) + 1));
        let score = standings.scores.get(seat.index()).map(|score| format!(": {score}"));
        (
            *place,
            format!(
                "{place}. {}{}{}",
                seated(room, &[seat]),
                team.unwrap_or_default(),
                score.unwrap_or_default()
            ),
        )
    };
    let mut rows: Vec<_> = room.players().zip(&standings.places).map(row).collect();
    rows.sort();
    rows.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(" | ")
}

fn result(room: &Snapshot) -> String {
    let winners = seated(room, &room.current.winners);
    match (room.current.ending, winners.is_empty()) {
        (None, _) if room.current.standings.as_ref().is_some_and(Standings::is_lost) => {
            "The team lost.".into()
        }
        (Some(Ending::Fault), _) => {
            "The game has a fault, so the match is ended. Nobody scores.".into()
        }
        (Some(Ending::RulesChanged), _) => {
            "The game's rules have changed, so the match is closed. Nobody scores.".into()
        }
        (Some(Ending::Disputed), _) => {
            "The players' games reported different results. Nobody scores.".into()
        }
        (Some(Ending::CalledOff), _) => "The match was called off, and nobody scores.".into(),
        (Some(Ending::OutOfTime | Ending::Abandoned), true) => {
            "Draw: the player who was left could not have won.".into()
        }
        (_, true) => "Draw.".into(),
        (Some(Ending::Resigned), _) => format!("{winners} won by resignation."),
        (Some(Ending::OutOfTime), _) => format!("{winners} won on time."),
        (Some(Ending::Abandoned), _) => format!("{winners} won against an absent player."),
        _ => format!("{winners} won."),
    }
}
