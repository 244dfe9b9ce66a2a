//! The room's finished matches, each of which opens as a replay.

use stringphone_shared::games::Seat;
use stringphone_shared::room::PastMatch;
use yew::prelude::*;

use super::buttons::panel_button;
use super::message::{Message, Panel};
use super::props::TableProps;
use crate::parts::art::icon;
use crate::parts::name::name;
use crate::screens::result::Outcome;

pub fn past_button(props: &TableProps, send: &Callback<Message>) -> Option<Html> {
    (props.room.past > 0).then(|| panel_button(send, "button", "Past matches", Panel::Past))
}

pub fn past(props: &TableProps, send: &Callback<Message>) -> Html {
    let row = |past: &PastMatch| {
        let name_of =
            |seat: Seat| name(past.names.get(seat.index()).map_or("Someone", String::as_str));
        let outcome = Outcome {
            seats: past.names.len(),
            winners: &past.winners,
            ending: past.ending,
            standings: past.standings.as_ref(),
            name: &name_of,
        };
        let number = past.number;
        html! {
            <li key={number}>
                <p><b>{ outcome.headline() }</b><small class="faint">{ format!("Match {number}: {}", props.title_of(&past.game)) }</small></p>
                if (past.plies > 0 || past.has_pages) && props.can_replay(&past.game) {
                    <button class="button" aria-label={format!("Replay match {number}")} onclick={send.reform(move |_| Message::Replay(Some(number)))}>{ icon("film") }</button>
                }
            </li>
        }
    };
    html! {
        if props.past.is_empty() {
            <p class="faint">{ "Asking the room for its matches…" }</p>
        } else {
            <ul class="people">{ for props.past.iter().rev().map(row) }</ul>
        }
    }
}
