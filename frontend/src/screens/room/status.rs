//! The line that says whose turn it is, what is awaited, or who won.

use stringphone_shared::games::Seat;
use stringphone_shared::room::{Command, Connection, Pause, Proposal, Status};
use yew::prelude::*;

use super::clock::seconds;
use super::props::TableProps;
use super::questions::Question;
use crate::parts::art::badge;
use crate::parts::name::{list, name, sentence};
use crate::screens::result::{Outcome, dropped_out};

/// A status has the seat that it is about, a headline, and perhaps a line of detail.
type StatusText = (Option<Seat>, Html, Option<Html>);

pub fn status(props: &TableProps, question: Option<Question>, hides_secrets: bool) -> Html {
    let (seat, headline, detail) = match props.room.current.status {
        Status::Waiting => waiting(props),
        Status::Playing if props.catalogue.is_missing(&props.room.current.game) => {
            (None, "Fetching the game…".into(), None)
        }
        Status::Playing if let Some(pause) = &props.room.current.pause => paused(props, pause),
        Status::Playing if props.is_web() => in_web_game(props),
        Status::Playing => playing(props, hides_secrets),
        Status::Over => over(props),
    };
    let (asked, answers) = question.map(|Question { text, answers }| (text, answers)).unzip();
    let detail = trouble(props).map(Html::from).or(asked).or(detail);
    html! {
        <>
            <div class="status" role="status">
                <strong>{ seat.map(badge) }<span>{ headline }</span></strong>
                if let Some(detail) = detail { <small>{ detail }</small> }
            </div>
            if let Some(answers) = answers { <div class="answers">{ answers }</div> }
        </>
    }
}

/// Says only what is known: the host is blamed only if the relay has just answered.
fn trouble(props: &TableProps) -> Option<String> {
    let facts = &props.facts;
    let cause = match props.connection {
        Some(Connection::Dialling { .. }) if facts.is_host_away => {
            "The host is away. Calling again…"
        }
        Some(Connection::Dialling { .. }) if facts.is_hosting => {
            "Your friends cannot reach this device. Calling again…"
        }
        Some(Connection::Dialling { .. }) => "Connection lost. Calling again…",
        Some(Connection::Shaky) => "No word from the room. Still listening…",
        Some(Connection::StoreDown) => "The relay cannot save moves at present.",
        _ if props.has_download_failed => "The download failed. Trying again…",
        _ if facts.is_computer_missing => "The computer failed to download. Trying again…",
        _ => return None,
    };
    let pending = match &props.pending[..] {
        [] => "",
        _ if has_pending_move(props) => " Your move waits to be sent.",
        [Command::Say { .. }, ..] => " Your message waits to be sent.",
        _ => " Your request waits to be sent.",
    };
    Some(format!("{cause}{pending}"))
}

fn has_pending_move(props: &TableProps) -> bool {
    props.pending.iter().any(|command| matches!(command, Command::Move { .. }))
}

fn waiting(props: &TableProps) -> StatusText {
    let (room, current) = (&props.room, &props.room.current);
    let (headline, detail): (Html, &str) = match room.opener {
        _ if current.players.len() == usize::from(current.seats) && current.seats <= 2 => {
            ("Ready to play?".into(), "The match starts when each player is ready")
        }
        _ if room.quick => ("Waiting for a stranger".into(), "Play the computer if nobody comes"),
        _ if current.players.len() < 2 => {
            ("Waiting for a friend".into(), "Send the link, or let them scan the code")
        }
        Some(opener) if !room.is_opener() => (
            sentence("Waiting for {}", props.who(opener)),
            "They start the game when everyone is here",
        ),
        _ if current.players.len() == usize::from(current.seats) => {
            ("Start when ready".into(), "Every seat is taken")
        }
        _ => ("Start when ready".into(), "More friends can still join"),
    };
    (None, headline, agreement(props).or(Some(detail.into())))
}

fn playing(props: &TableProps, hides_secrets: bool) -> StatusText {
    let current = &props.room.current;
    let seat = current.position.to_move;
    let headline = match seat {
        _ if current.position.tick.is_some() => {
            return match current.seat {
                Some(own) if current.players.len() == 1 => {
                    (Some(own), "Beat your best".into(), None)
                }
                Some(_) if props.is_pass_and_play() => (None, "Take an end each".into(), None),
                Some(own) => (Some(own), "This is you".into(), None),
                None => (None, "A round is under way".into(), None),
            };
        }
        _ if has_pending_move(props) && (seat.is_none() || current.is_own_turn()) => {
            "Sending your move".into()
        }
        None => "Waiting for the result".into(),
        Some(mover) if props.is_pass_and_play() => sentence("Your turn, {}", props.who_sits(mover)),
        Some(_) if seat == current.seat => "Your turn".into(),
        Some(_) if let acting @ [_, _, _, ..] = current.position.acting() => {
            format!("Waiting for {} players", acting.len()).into()
        }
        Some(_) => sentence(
            "Waiting for {}",
            list(current.position.acting().iter().map(|&seat| props.who_sits(seat)).collect()),
        ),
    };
    let first_move = || {
        let left = current.called_off_in.filter(|_| props.is_online())?;
        Some(sentence("Called off if no move in {}", seconds(props, left)))
    };
    let deadline = || Some(sentence("{} left", seconds(props, current.phase_ends_in?)));
    let is_open_book = props.is_online() && props.room.room.is_on_device() && props.has_secrets();
    let notice = handover(props).or_else(|| missed(props));
    let detail = match (first_move().or_else(deadline), notice) {
        (Some(countdown), Some(notice)) => Some(html! { <>{ countdown }{ ". " }{ notice }</> }),
        (countdown, notice) => {
            countdown.or(notice).or_else(|| absence(props)).or_else(|| declined(props))
        }
    }
    .or_else(|| hides_secrets.then(|| "Pass the phone on, and look away".into()))
    .or_else(|| is_open_book.then(|| "The host's device can see every secret".into()));
    (seat, headline, detail)
}

fn paused(props: &TableProps, pause: &Pause) -> StatusText {
    let restart = pause.restarted.then(|| "The room was restarted. The score stands.".into());
    let Some(&seat) = pause.awaited.first() else {
        return (props.room.current.seat, "Get ready".into(), restart);
    };
    let headline = match pause.awaited.len() {
        1 => sentence("Waiting for {}", props.who_sits(seat)),
        many => format!("Waiting for {many} players").into(),
    };
    let member = props.room.player(seat);
    let cause = if member.is_some_and(|member| member.present) {
        "They are not looking at the game."
    } else {
        "They have lost their connection."
    };
    let countdown = (pause.ends_in.map(|left| sentence(" It starts in {}.", seconds(props, left))))
        .or_else(|| {
            Some(sentence(
                " You can stop waiting in {}.",
                seconds(props, member?.overdue_in.filter(|_| props.room.current.seat.is_some())?),
            ))
        });
    (Some(seat), headline, restart.or(Some(html! { <>{ cause }{ countdown }</> })))
}

/// The game's own words are only ever text.
fn in_web_game(props: &TableProps) -> StatusText {
    let current = &props.room.current;
    let note = |key| {
        Some(
            html! { <bdi>{ current.position.view[key].as_str().filter(|text| !text.is_empty())? }</bdi> },
        )
    };
    let headline = match current.seat {
        _ if current.position.view["reported"] == true => "Waiting for the result".into(),
        _ if let Some(summary) = note("summary") => summary,
        _ if current.position.view["holders"].get(0).is_some() => {
            let has_screen =
                props.room.members.iter().any(|member| member.screen && member.present);
            if has_screen { "Look at the shared screen" } else { "Waiting for a screen" }.into()
        }
        Some(_) => "The match is on".into(),
        None if current.seats == 0 => "Everyone here can play".into(),
        None => "A match is under way".into(),
    };
    (None, headline, absence(props).or_else(|| note("info")))
}

fn over(props: &TableProps) -> StatusText {
    let current = &props.room.current;
    let name = &|seat| props.who_sits(seat);
    // A winner reads their own name first.
    let own = current.seat.filter(|seat| current.winners.contains(seat));
    let winners: Vec<_> = own
        .into_iter()
        .chain(current.winners.iter().copied().filter(|&seat| Some(seat) != own))
        .collect();
    let outcome = Outcome {
        seats: current.players.len(),
        winners: &winners,
        ending: current.ending,
        standings: current.standings.as_ref(),
        name,
    };
    let detail = agreement(props).or_else(|| outcome.detail()).or_else(|| absence(props));
    (current.winners.first().copied(), outcome.headline(), detail)
}

/// All are told for one round of the table. The one who lost the seat is told for the rest of the match.
fn handover(props: &TableProps) -> Option<Html> {
    let (room, current) = (&props.room, &props.room.current);
    let is_own = |member| member == room.you && !props.is_pass_and_play();
    let handover = current.handovers.iter().rfind(|handover| {
        props.ply() < handover.ply as usize + current.players.len()
            || (is_own(handover.member) && current.seat.is_none())
    })?;
    let gone = if is_own(handover.member) { "You".into() } else { name(&handover.name) };
    let heir = sentence(". {} took the seat.", props.who_sits(handover.seat));
    Some(html! { <>{ dropped_out(gone, handover.cause) }{ heir }</> })
}

/// Says for whom a computer has moved, while it is not this player's own turn.
fn missed(props: &TableProps) -> Option<Html> {
    let current = Some(&props.room.current).filter(|current| !current.is_own_turn())?;
    match (current.idle.first(), current.missed.first()) {
        (Some(&seat), _) => Some(sentence("A computer plays for {}", props.who_sits(seat))),
        (_, seat) => {
            Some(sentence("{} ran out of time, so a computer moved", props.who_sits(*seat?)))
        }
    }
}

/// Only a player whom the others wait for has a countdown.
fn absence(props: &TableProps) -> Option<Html> {
    let (_, member) = props.room.players().find(|(_, member)| {
        !member.present
            && !props.room.current.is_slow()
            && (member.overdue
                || member.overdue_in.is_some()
                || props.room.current.players.len() == 2)
    })?;
    let current = &props.room.current;
    let rest = match member
        .overdue_in
        .filter(|_| current.status == Status::Playing && current.seat.is_some())
    {
        Some(left) => sentence("You can stop waiting in {}.", seconds(props, left)),
        None => "Their seat is kept.".into(),
    };
    Some(html! { <>{ sentence("{} is away. ", name(&member.name)) }{ rest }</> })
}

fn declined(props: &TableProps) -> Option<Html> {
    let offer = props.room.current.declined?;
    let text = if offer.what == Proposal::Draw {
        "{} declined the draw"
    } else {
        "{} declined the takeback"
    };
    Some(sentence(text, props.who_sits(Seat(u8::from(offer.by.0 == 0)))))
}

fn agreement(props: &TableProps) -> Option<Html> {
    let (room, next) = (&props.room, props.room.next.as_ref().filter(|_| props.is_online())?);
    let is_rematch = room.current.status == Status::Over
        && next.game == room.current.game
        && next.players.iter().all(|id| room.current.players.contains(id));
    if next.agreed.contains(&room.you)
        || (room.queue.contains(&room.you) && !next.players.contains(&room.you))
    {
        let mut undecided = next
            .players
            .iter()
            .filter(|id| !next.agreed.contains(id))
            .filter_map(|&id| room.member(id));
        let awaited = undecided.find(|member| member.overdue_in.is_some() || member.overdue)?;
        let countdown =
            awaited.overdue_in.map(|left| sentence(", for {} more", seconds(props, left)));
        return absence(props).or_else(|| Some(html! { <>{ sentence("Waiting for {} to agree", props.who(awaited.id)) }{ countdown }</> }));
    }
    let text = match (next.agreed.len(), is_rematch) {
        (0, _) => return None,
        (1, true) => "{} wants a rematch",
        (1, false) => "{} is ready",
        (2, _) => "{} are ready",
        (many, _) => return Some(format!("{many} players are ready").into()),
    };
    Some(sentence(text, props.who_all(&next.agreed)))
}
