//! One-tap reactions, which float up over every screen in the room.

use stringphone_shared::room::REACTIONS;
use yew::prelude::*;

use super::props::TableProps;
use crate::browser::now;
use crate::parts::art::icon;
use crate::parts::name::name;
use crate::session::{Action, Reaction};

/// The animation is over after so many seconds.
const FLOAT_SECONDS: u64 = 3;

pub fn reaction_buttons(props: &TableProps) -> Html {
    let button = |what: &'static str| {
        html! { <button class="quiet" aria-label={format!("React: {what}")} onclick={props.act.reform(move |_| Action::React(what))}>{ icon(what) }</button> }
    };
    html! { <div class="reactions">{ for REACTIONS.map(button) }</div> }
}

pub fn floating(props: &TableProps) -> Html {
    let float = |Reaction { number, from, what, .. }: &Reaction| {
        let sender = props.room.member(*from).map(|member| name(&member.name));
        html! { <p key={*number} style={format!("left:{}%", 15 + number * 37 % 70)}>{ icon(what) }{ sender }</p> }
    };
    let recent = props
        .facts
        .reactions
        .iter()
        .filter(|reaction| (now() - reaction.at).as_secs() < FLOAT_SECONDS);
    html! { <div class="floating" aria-hidden="true">{ for recent.map(float) }</div> }
}
