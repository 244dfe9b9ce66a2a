//! The room's menu: this member's name, who is here, and the invite.

use stringphone_shared::room::{Command, Knock, Member, Token, clean_name};
use yew::prelude::*;

use super::buttons::{command_button, panel_button};
use super::message::{Message, Panel};
use super::past::past_button;
use super::props::TableProps;
use super::questions::{claim_button, knock_buttons};
use super::set_up::{rotation, turn_limit};
use crate::parts::art::{badge, icon};
use crate::parts::field::Field;
use crate::parts::invite::{Invite, invite};
use crate::parts::name::name;
use crate::session::Action;

pub fn menu(
    props: &TableProps,
    send: &Callback<Message>,
    act_and_close: &Callback<Action>,
) -> Html {
    let TableProps { room, token, act, .. } = props;
    let own_name = room.member(room.you).map(|member| AttrValue::from(member.name.clone()));
    let players = room.players().map(|(seat, member)| person(props, badge(seat), member, send));
    let is_unseated = |member: &&Member| !room.current.players.contains(&member.id);
    let others = room.members.iter().chain(&room.removed).filter(is_unseated);
    let others = others.map(|member| {
        person(props, icon(if member.screen { "screen" } else { "eye" }), member, send)
    });
    html! {
        <>
            <h3>{ "Change your name" }</h3>
            <Field label="Your name" hint={own_name} button="Save" submit={act.reform(|name| Action::Do(Command::Rename { name }))}
                clean={Callback::from(|typed: String| clean_name(&typed))}>{ "Save" }</Field>
            <h3>{ "In the room" }</h3>
            <ul class="people">{ for players.chain(others).chain(room.knocks.iter().map(|knock| newcomer(props, knock))) }</ul>
            <>{ claim_button(props, act_and_close, send, "button") }</>
            <>{ command_button(props, act_and_close, "button", "", "Start the next match now", Command::Start) }</>
            <>{ command_button(props, act_and_close, "button", "", "Sit out the next matches", Command::SitOut).filter(|_| props.people() > 2) }</>
            <>{ command_button(props, act_and_close, "button", "", "Play again from the next match", Command::Queue { wanted: true }).filter(|_| room.sitting_out.contains(&room.you)) }</>
            { panel_button(send, "button", "Standings", Panel::Standings) }
            <>{ past_button(props, send) }</>
            <>{ turn_limit(props).filter(|_| !props.is_web()) }</>
            <>{ rotation(props) }</>
            <h3>{ "Invite someone" }</h3>
            if room.locked { <p>{ "The room is locked. Only those who are in it can come back." }</p> } else { { invite(room.room) } }
            if !room.locked && !room.removed.is_empty() { <p class="faint">{ "Since someone was removed, newcomers wait until you let them in." }</p> }
            <>{ command_button(props, act, "button", "", "Lock the room", Command::Lock) }</>
            <>{ command_button(props, act, "button", "", "Unlock the room", Command::Unlock) }</>
            if !room.locked {
                <details>
                    <summary>{ "Show the room on a TV" }</summary>
                    <p class="faint">{ "Open this link in the browser of a TV or a laptop. It takes no seat, and shows no secrets." }</p>
                    <Invite label="TV link" path={format!("?tv={}", room.room)} qr=false />
                </details>
            }
            <button class="button" onclick={act_and_close.reform(|_| Action::Lab(true))}>{ icon("flask") }{ "Network lab" }</button>
            <details>
                <summary>{ "Continue on another device" }</summary>
                <p class="faint">{ "Whoever opens this link takes your place, so keep it to yourself." }</p>
                <Invite label="Private link" path={format!("?room={}#seat={}", room.room, token.as_ref().map_or("", Token::as_str))} />
            </details>
        </>
    }
}

fn newcomer(props: &TableProps, knock: &Knock) -> Html {
    html! {
        <li key={knock.id}>
            { icon(if knock.screen { "screen" } else { "eye" }) }<p>{ name(&knock.name) }<small class="faint">{ "asks to come in" }</small></p>
            { knock_buttons(props, knock, ["link"; 2]) }
        </li>
    }
}

fn person(props: &TableProps, picture: Html, member: &Member, send: &Callback<Message>) -> Html {
    let (room, id) = (&props.room, member.id);
    let activity = match member {
        _ if id == room.you => "you",
        _ if room.removed.contains(member) => "removed",
        Member { present: false, .. } => "away",
        Member { computer: Some(_), .. } => "computer",
        Member { screen: true, .. } => "shared screen",
        _ if room.opener == Some(id) => "runs the room",
        _ if room.queue.contains(&id) => "in line",
        _ if room.sitting_out.contains(&id) => "sits out",
        _ if room.current.players.contains(&id) => "playing",
        _ => "watching",
    };
    let link = |label, command| command_button(props, &props.act, "link", "", label, command);
    html! {
        <li key={Command::Remove { member: id }.action()}>
            { picture }<p>{ name(&member.name) }<small class="faint">{ activity }if member.points > 0 { { format!(", {} points", member.points) } }</small></p>
            <>{ room.players().find_map(|(seat, _)| link("Give the seat", Command::GiveSeat { seat, member: id })) }</>
            <>{ link("Let back in", Command::Readmit { member: id }) }</>
            if props.allows(&Command::MakeOpener { member: id }) { { panel_button(send, "link", "Hand over", Panel::Promote(id)) } }
            if props.allows(&Command::Remove { member: id }) { { panel_button(send, "link", "Remove", Panel::Remove(id)) } }
        </li>
    }
}
