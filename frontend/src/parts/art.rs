//! Drawings from `art/sprites.svg`.

use stringphone_shared::games::Seat;
use yew::prelude::*;

/// Draws two cans and their string.
pub fn logo() -> Html {
    html! { <svg class="logo" viewBox="0 0 320 110" aria-hidden="true"><use href="#logo" /></svg> }
}

/// Draws the icon with this id.
pub fn icon(name: &str) -> Html {
    html! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><use href={format!("#{name}")} /></svg> }
}

/// A button that shows an icon, and has `label` as its name for screen readers.
pub fn icon_button(
    class: &'static str,
    name: &str,
    label: &'static str,
    press: Callback<()>,
) -> Html {
    html! { <button type="button" {class} aria-label={label} onclick={press.reform(drop)}>{ icon(name) }</button> }
}

/// Gives the class that sets `--seat` to a seat's colour.
pub fn seat_class(seat: Seat) -> String {
    format!("seat-{}", seat.0)
}

/// Draws a seat's shape, centred on the origin and 48 units across.
pub fn mark(seat: Seat) -> Html {
    html! { <use href={format!("#mark-{}", seat.0)} /> }
}

/// Draws a seat's shape on a disc of its colour.
pub fn badge(seat: Seat) -> Html {
    html! {
        <svg class={format!("badge {}", seat_class(seat))} viewBox="-46 -46 92 92" aria-hidden="true">
            <circle r="42" />{ mark(seat) }
        </svg>
    }
}
