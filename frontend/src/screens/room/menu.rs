//! The room's menu: this member's name, who is here, and the invite.

use stringphone_shared::room::{Command, Member, Snapshot, Token, clean_name};
use yew::prelude::*;

use super::buttons::command_button;
use super::questions::{can_claim, claim_button};
use crate::parts::art::{badge, icon};
use crate::parts::field::Field;
use crate::parts::invite::{Invite, invite};
use crate::session::Action;

pub fn menu(
    room: &Snapshot,
    token: Option<&Token>,
    act: &Callback<Action>,
    act_and_close: &Callback<Action>,
) -> Html {
    let own_name = room.member(room.you).map(|member| AttrValue::from(member.name.clone()));
    let players = room.players().map(|(seat, member)| person(room, badge(seat), member, act));
    let spectators = room.spectators().map(|member| person(room, icon("eye"), member, act));
    html! {
        <>
            <h3>{ "Change your name" }</h3>
            <Field label="Your name" hint={own_name} button="Save" submit={act.reform(|name| Action::Do(Command::Rename { name }))}
                clean={Callback::from(|typed: String| clean_name(&typed))}>{ "Save" }</Field>
            <h3>{ "In the room" }</h3>
            <ul class="people">{ for players.chain(spectators) }</ul>
            { can_claim(room).then(|| claim_button("button", room, act)) }
            <h3>{ "Invite someone" }</h3>
            { invite(room.room) }
            <button class="button" onclick={act_and_close.reform(|_| Action::Lab(true))}>{ icon("flask") }{ "Network lab" }</button>
            <details>
                <summary>{ "Continue on another device" }</summary>
                <p class="faint">{ "Whoever opens this link takes your place, so keep it to yourself." }</p>
                <Invite label="Private link" path={format!("?room={}#seat={}", room.room, token.map_or("", Token::as_str))} />
            </details>
        </>
    }
}

fn person(room: &Snapshot, picture: Html, member: &Member, act: &Callback<Action>) -> Html {
    let is_watching = !room.current.players.contains(&member.id);
    let activity = match member {
        _ if member.id == room.you => "you",
        Member { present: false, .. } => "away",
        Member { computer: Some(_), .. } => "computer",
        _ if room.queue.contains(&member.id) => "plays next",
        _ if is_watching => "watching",
        _ => "playing",
    };
    let mut buttons = Vec::new();
    if room.is_opener() {
        let abandoned_seat = room
            .players()
            .find(|(_, player)| player.overdue)
            .filter(|_| is_watching && member.computer.is_none());
        let give = abandoned_seat.map(|(seat, _)| Command::GiveSeat { seat, member: member.id });
        buttons.extend(
            give.map(|command| command_button("link", "", "Give the seat", Some(command), act)),
        );
        let came_later = room
            .members
            .iter()
            .skip_while(|other| other.id != room.you)
            .skip(1)
            .any(|other| other.id == member.id);
        let can_remove = came_later || member.computer.is_some();
        buttons.extend(can_remove.then(|| {
            command_button("link", "", "Remove", Some(Command::Remove { member: member.id }), act)
        }));
    }
    html! { <li>{ picture }<bdi>{ &member.name }</bdi><span class="faint">{ activity }</span>{ buttons }</li> }
}
