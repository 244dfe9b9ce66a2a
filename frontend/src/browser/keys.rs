//! Listens for a game's keys, wherever the focus is.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::document;

/// Takes the keys that `read` knows, except shortcuts and what is typed into a field or a dialog.
pub fn on_key<T: 'static>(
    send: Callback<T>,
    read: fn(&KeyboardEvent) -> Option<T>,
) -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&document(), "keydown", options, move |event| {
        if let Some(message) = event.dyn_ref().filter(|key| is_for_game(key)).and_then(read) {
            event.prevent_default();
            send.emit(message);
        }
    })
}

pub(crate) fn is_for_game(key: &KeyboardEvent) -> bool {
    !(key.ctrl_key()
        || key.alt_key()
        || key.meta_key()
        || is_within(key, "dialog, input, [role=dialog], body:has(.past-board)"))
}

/// Says whether an event happened inside an element that matches a CSS selector.
pub fn is_within(event: &Event, selector: &str) -> bool {
    event
        .target_dyn_into::<Element>()
        .is_some_and(|target| matches!(target.closest(selector), Ok(Some(_))))
}
