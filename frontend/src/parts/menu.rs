//! One's name, who is here, and the invite.

use stringphone_shared::room::{Member, Snapshot, clean_name};
use yew::prelude::*;

use super::art::{badge, icon};
use super::field::Field;
use super::invite::Invite;

pub fn menu(room: &Snapshot, rename: Callback<String>) -> Html {
    let own_name = room.member(room.you).map(|member| AttrValue::from(member.name.clone()));
    let row = |picture: Html, member: &Member, doing: &str| {
        let you = if member.id == room.you { "you, " } else { "" };
        let doing = if member.present { doing } else { "away" };
        html! { <li>{ picture }<bdi>{ &member.name }</bdi><span class="faint">{ you }{ doing }</span></li> }
    };
    let players = room.players().map(|(seat, member)| row(badge(seat), member, "playing"));
    let spectators = room.spectators().map(|member| row(icon("eye"), member, "watching"));
    html! {
        <>
            <h3>{ "Change your name" }</h3>
            <Field label="Your name" hint={own_name} button="Save" submit={rename}
                clean={Callback::from(|typed: String| clean_name(&typed))}>{ "Save" }</Field>
            <h3>{ "In the room" }</h3>
            <ul class="people">{ for players.chain(spectators) }</ul>
            <h3>{ "Invite someone" }</h3>
            <Invite room={room.room} />
        </>
    }
}
