//! A whole screen that says one thing.

use yew::prelude::*;

use super::art;
use crate::browser::reload::fetch_full_edition;

pub fn notice(title: &str, text: &str, buttons: impl Into<Vec<Html>>) -> Html {
    html! {
        <main class="notice">
            { art::logo() }
            <h1>{ title }</h1>
            <p role="status">{ text }</p>
            { buttons.into() }
        </main>
    }
}

pub fn button(label: &'static str, primary: bool, press: Callback<()>) -> Html {
    let class = if primary { "button primary" } else { "button" };
    html! { <button {class} onclick={press.reform(drop)}>{ label }</button> }
}

/// Stands in for a screen that only the full edition has, and fetches that.
pub fn fetching() -> Html {
    fetch_full_edition();
    notice(
        "Stringphone",
        "Fetching the pieces…",
        [
            html! { <p class="overdue">{ "If nothing happens, check your connection and reload." }</p> },
        ],
    )
}
