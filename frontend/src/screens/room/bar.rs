//! The bar at the top of the table: the game's title, and the buttons that open sheets.

use stringphone_shared::room::Command;
use yew::prelude::*;

use super::buttons::sound_button;
use super::message::{Message, Panel};
use super::players::connection_label;
use super::props::TableProps;
use crate::parts::art::{icon, icon_button};
use crate::session::Action;

/// While a replay is shown, `replayed` is the title of its game.
pub fn bar(
    props: &TableProps,
    replayed: Option<&str>,
    unread: usize,
    send: &Callback<Message>,
) -> Html {
    let (current, is_ticking) = (&props.room.current, props.is_ticking());
    let people = current.players.len() + props.room.spectators().count();
    let can_resign = props.allows(&Command::Resign);
    // Where two players are drawn, the connection is shown between them and not here.
    let connection = props.connection.as_ref().filter(|_| current.seats != 2 || is_ticking);
    let open = |panel| Message::Open(panel).on_press(send);
    html! {
        <header class="bar">
            if replayed.is_some() {
                <button class="quiet" aria-label="Close the replay" data-back="" onclick={send.reform(|_| Message::Replay(None))}>{ icon("close") }</button>
            } else if props.facts.is_hosting {
                <button class="quiet" aria-label="Home" data-back="" onclick={open(Panel::Leave).reform(drop)}>{ icon("home") }</button>
            } else {
                { icon_button("quiet", "home", "Home", props.go_home.clone()) }
            }
            <h1>{ replayed.unwrap_or(props.title()) }</h1>
            { connection.map(connection_label) }
            { sound_button("quiet sound", send) }
            { icon_button("quiet", "help", "How to play", open(Panel::Rules)) }
            if !props.is_online() && is_ticking {
                if !props.paused { { icon_button("quiet", "pause", "Pause", props.act.reform(|()| Action::Pause(true))) } }
            } else if !props.is_online() {
                { icon_button("quiet", "again", "Start over", open(Panel::Match)) }
            } else {
                if props.allows(&Command::End) { { icon_button("quiet", "flag", "End the match", open(Panel::Match)) } }
                if can_resign { { icon_button("quiet", "flag", "Resign", open(Panel::Match)) } }
                <button class="quiet" aria-label={format!("People and invite: {people}")} onclick={open(Panel::Menu).reform(drop)}>
                    { icon("people") }{ people }
                </button>
                <button class="quiet open-chat" aria-label={if unread > 0 { format!("Chat: {unread} unread") } else { "Chat".into() }} onclick={open(Panel::Chat).reform(drop)}>
                    { icon("chat") }
                    if unread > 0 { <span class="count">{ unread }</span> }
                </button>
            }
        </header>
    }
}
