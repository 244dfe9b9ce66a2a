//! What a player is asked in the middle of a match. Each question is a card at the top of the
//! table, so that the board stays in reach.

use stringphone_shared::room::{Command, Proposal, Snapshot, Status};
use yew::prelude::*;

use super::buttons::command_button;
use crate::parts::notice::button;
use crate::session::Action;

pub fn can_claim(room: &Snapshot) -> bool {
    let current = &room.current;
    current.status == Status::Playing
        && current.position.tick.is_none()
        && current.seat.is_some()
        && room.players().any(|(_, member)| member.overdue)
}

pub fn claim_button(class: &'static str, room: &Snapshot, act: &Callback<Action>) -> Html {
    let label = if room.current.players.len() > 2 { "Seat a computer" } else { "Claim the win" };
    command_button(class, "", label, Some(Command::Claim), act)
}

pub fn offer_claim(room: &Snapshot, act: &Callback<Action>, wait: Callback<()>) -> Html {
    let absent =
        room.players().find(|(_, member)| member.overdue).map_or("", |(_, member)| &member.name);
    question(
        absent,
        " is still away.",
        [claim_button("button primary", room, act), button("Keep waiting", false, wait)],
    )
}

pub fn answer_offer(room: &Snapshot, act: &Callback<Action>) -> Option<Html> {
    let offer = room
        .current
        .offer
        .filter(|offer| room.current.seat.is_some_and(|seat| seat != offer.by))?;
    let text =
        if offer.what == Proposal::Draw { " offers a draw." } else { " asks to take a move back." };
    let accept = command_button(
        "button primary",
        "",
        "Accept",
        Some(Command::Accept { what: offer.what }),
        act,
    );
    Some(question(
        &room.player(offer.by)?.name,
        text,
        [accept, command_button("button", "", "Decline", Some(Command::Decline), act)],
    ))
}

fn question(name: &str, text: &'static str, answers: [Html; 2]) -> Html {
    html! { <div class="question card" role="alert"><p><bdi>{ name }</bdi>{ text }</p>{ for answers }</div> }
}
