//! The chat: its lines, and a field to add one.

use stringphone_shared::room::{ChatLine, Command, clean_chat};
use yew::prelude::*;

use super::props::TableProps;
use super::reactions::reaction_buttons;
use crate::parts::art::icon;
use crate::parts::field::Field;
use crate::parts::name::name;
use crate::session::Action;

pub fn chat(props: &TableProps, is_open: bool, muted: bool, toggle_mute: Callback<()>) -> Html {
    let (lines, you) = (if muted { &[][..] } else { &props.chat }, props.room.you);
    let say = props.act.reform(|text| Action::Do(Command::Say { text }));
    let pending = |command: &Command| {
        let Command::Say { text } = command else { return None };
        Some(
            html! { <p class="line own pending"><b>{ "Waiting to be sent" }</b><bdi>{ text }</bdi></p> },
        )
    };
    let pending: Vec<_> = props.pending.iter().filter_map(pending).collect();
    let is_empty = lines.is_empty() && pending.is_empty();
    let line = |line: &ChatLine| {
        html! {
            <p key={line.number} class={if line.from == you { "line own" } else { "line" }}>
                <b>{ name(&line.name) }</b><bdi>{ &line.text }</bdi>
            </p>
        }
    };
    html! {
        <>
            <button class="link mute" onclick={toggle_mute.reform(drop)}>{ if muted { "Unmute" } else { "Mute" } }</button>
            <div class="lines" tabindex="0" role="log" aria-label="Messages">
                <div><>{ for lines.iter().map(line) }</>{ pending }</div>
                if is_empty { <p class="faint">{ if muted { "Chat and reactions are muted on this device." } else { "Nothing said yet. Say hello!" } }</p> }
            </div>
            { reaction_buttons(props) }
            <Field label="Message" button="Send" autofocus={is_open} clean={Callback::from(|typed: String| clean_chat(&typed))} submit={say}>
                { icon("send") }
            </Field>
        </>
    }
}

/// Shows the newest line briefly, over the table.
pub fn bubble(line: &ChatLine, open_chat: Callback<()>) -> Html {
    html! {
        <button key={line.number} class="bubble" onclick={open_chat.reform(drop)}>
            <span><b>{ name(&line.name) }{ ": " }</b><bdi>{ &line.text }</bdi></span>
        </button>
    }
}
