//! What the lab's panel and its page share.

use yew::prelude::*;

pub fn style() -> Html {
    html! { <style>{ include_str!("../../style/lab.css") }</style> }
}

pub fn switch(label: &'static str, on: bool, flip: Callback<()>) -> Html {
    html! { <button class="switch" role="switch" aria-checked={on.to_string()} onclick={flip.reform(drop)}>{ label }</button> }
}
