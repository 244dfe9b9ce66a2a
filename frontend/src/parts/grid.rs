//! A square board of buttons. It is one stop for the Tab key, and the arrow keys move within it.

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

/// One square of a [`grid`].
pub struct Cell {
    /// What a screen reader says for the square, starting with its name.
    pub label: String,
    /// The square's CSS classes.
    pub class: Classes,
    /// What is drawn on the square.
    pub content: Html,
    /// A square with no callback is disabled.
    pub press: Option<Callback<()>>,
}

/// `cells` go row by row from the top left.
pub fn grid(cells: Vec<Cell>) -> Html {
    let side = cells.len().isqrt();
    let tab_stop = cells.iter().position(|cell| cell.press.is_some()).unwrap_or(0);
    let button = |(index, cell): (usize, Cell)| {
        html! {
            <button class={cell.class} aria-label={cell.label} aria-disabled={cell.press.is_none().to_string()}
                tabindex={if index == tab_stop { "0" } else { "-1" }} onclick={cell.press.map(|press| press.reform(drop))}
                onkeydown={move |key| { move_focus(&key, index, side); }}>{ cell.content }</button>
        }
    };
    html! { <div class="squares" role="group" aria-label="Board" style={format!("--side:{side}")}>{ for cells.into_iter().enumerate().map(button) }</div> }
}

fn move_focus(key: &KeyboardEvent, from: usize, side: usize) -> Option<()> {
    let to = match key.key().as_str() {
        "ArrowLeft" if !from.is_multiple_of(side) => from - 1,
        "ArrowRight" if from % side < side - 1 => from + 1,
        "ArrowUp" => from.checked_sub(side)?,
        "ArrowDown" => from + side,
        _ => return None,
    };
    let squares = key.target_dyn_into::<HtmlElement>()?.parent_node()?.child_nodes();
    squares.item(to as u32)?.unchecked_into::<HtmlElement>().focus().ok()
}
