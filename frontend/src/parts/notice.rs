//! A whole screen that says one thing.

use yew::prelude::*;

use super::art;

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
