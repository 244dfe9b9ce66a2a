//! People's names, places and times, in a line or in a sentence.

use yew::prelude::*;

/// A long name is cut short. A name is never translated, and its direction does not affect its neighbours.
pub fn name(text: &str) -> Html {
    html! { <bdi class="name" translate="no">{ text }</bdi> }
}

/// Joins names as in "Ana, Bo and Cy".
pub fn list(names: Vec<Html>) -> Html {
    let last = names.len().saturating_sub(1);
    let separator = |index| match index {
        0 => "",
        _ if index == last => " and ",
        _ => ", ",
    };
    names
        .into_iter()
        .enumerate()
        .map(|(index, name)| html! { <>{ separator(index) }{ name }</> })
        .collect()
}

/// Puts `name` in the place of the `{}` in a sentence.
pub fn sentence(text: &str, name: Html) -> Html {
    let (before, after) = text.split_once("{}").unwrap_or((text, ""));
    html! { <>{ before }{ name }{ after }</> }
}

/// Writes a place as in "2nd", so that it is not taken for a score.
pub(crate) fn ordinal(place: usize) -> String {
    let ending = match (place / 10 % 10, place % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, last) => ["st", "nd", "rd"][last - 1],
    };
    format!("{place}{ending}")
}

/// Writes the milliseconds on a clock, as finely as they matter.
pub(crate) fn time_text(left: u32) -> String {
    let (seconds, hours) = (left / 1000, left.div_ceil(3_600_000));
    match hours {
        _ if seconds < 10 => format!("{seconds}.{}", left / 100 % 10),
        ..=3 => format!("{}:{}{}", seconds / 60, seconds / 10 % 6, seconds % 10),
        _ if hours < 48 || hours % 24 != 0 && hours < 72 => format!("{hours}\u{A0}h"),
        _ => format!("{}\u{A0}d", hours / 24),
    }
}
