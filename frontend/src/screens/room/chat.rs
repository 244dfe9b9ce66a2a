//! The chat: its lines, and a field to add one.

use stringphone_shared::room::{ChatLine, MemberId, clean_chat};
use yew::prelude::*;

use crate::parts::art::icon;
use crate::parts::field::Field;

/// With no `lines`, the chat is muted.
pub fn chat(
    lines: Option<&[ChatLine]>,
    you: MemberId,
    toggle_mute: Callback<()>,
    say: Callback<String>,
) -> Html {
    let (muted, lines) = (lines.is_none(), lines.unwrap_or_default());
    let line = |line: &ChatLine| {
        html! {
            <p key={line.number} class={if line.from == you { "line own" } else { "line" }}>
                <b><bdi>{ &line.name }</bdi></b><bdi>{ &line.text }</bdi>
            </p>
        }
    };
    html! {
        <>
            <button class="link mute" onclick={toggle_mute.reform(drop)}>{ if muted { "Unmute" } else { "Mute" } }</button>
            <div class="lines" tabindex="0" role="log" aria-label="Messages">
                <div>{ for lines.iter().map(line) }</div>
                if lines.is_empty() { <p class="faint">{ if muted { "Chat is muted on this device." } else { "Nothing said yet. Say hello!" } }</p> }
            </div>
            <Field label="Message" button="Send" clean={Callback::from(|typed: String| clean_chat(&typed))} submit={say}>
                { icon("send") }
            </Field>
        </>
    }
}

/// Shows the newest line briefly, over the table.
pub fn bubble(line: &ChatLine, open_chat: Callback<()>) -> Html {
    html! {
        <button key={line.number} class="bubble" onclick={open_chat.reform(drop)}>
            <span><b><bdi>{ &line.name }</bdi>{ ": " }</b><bdi>{ &line.text }</bdi></span>
        </button>
    }
}
