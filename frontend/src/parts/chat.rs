//! What has been said, and a field to say more.

use stringphone_shared::room::{ChatLine, MemberId, clean_chat};
use yew::prelude::*;

use super::art::icon;
use super::field::Field;

pub fn chat(lines: &[ChatLine], you: MemberId, say: Callback<String>) -> Html {
    let line = |line: &ChatLine| {
        html! {
            <p key={line.number} class={if line.from == you { "line own" } else { "line" }}>
                <b><bdi>{ &line.name }</bdi></b><bdi>{ &line.text }</bdi>
            </p>
        }
    };
    html! {
        <>
            <div class="lines" tabindex="0" role="log" aria-label="Messages">
                <div>{ for lines.iter().map(line) }</div>
                if lines.is_empty() { <p class="faint">{ "Nothing said yet. Say hello!" }</p> }
            </div>
            <Field label="Message" button="Send" clean={Callback::from(|typed: String| clean_chat(&typed))} submit={say}>
                { icon("send") }
            </Field>
        </>
    }
}

/// The newest line, for a moment, over the table.
pub fn bubble(line: &ChatLine, open_chat: Callback<()>) -> Html {
    html! {
        <button key={line.number} class="bubble" onclick={open_chat.reform(drop)}>
            <span><b><bdi>{ &line.name }</bdi>{ ": " }</b><bdi>{ &line.text }</bdi></span>
        </button>
    }
}
