//! What one can do about a player who has been away for longer than the grace.

use stringphone_shared::room::{Deed, Snapshot, Status};
use yew::prelude::*;

use super::controls::deed_button;
use super::notice::button;
use crate::session::Action;

pub fn can_claim(room: &Snapshot) -> bool {
    let current = &room.current;
    let others_are_gone = room.players().all(|(_, member)| member.overdue || member.id == room.you);
    current.status == Status::Playing
        && current.position.tick.is_none()
        && current.seat.is_some()
        && others_are_gone
}

pub fn offer_claim(act: &Callback<Action>, wait: Callback<()>) -> Html {
    question(
        "The other player is still away.",
        [
            deed_button("button primary", "", "Claim the win", Some(Deed::Claim), act),
            button("Keep waiting", false, wait),
        ],
    )
}

/// A card over the top of the table, which leaves the board in reach.
pub fn question(text: &str, answers: [Html; 2]) -> Html {
    html! { <div class="question card" role="alert"><p>{ text }</p>{ for answers }</div> }
}
