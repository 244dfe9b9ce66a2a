//! The tab's history. While a sheet is open there is an extra entry, so that Back closes the sheet.

use std::cell::RefCell;

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::Callback;

use super::url::base_url;
use super::{document, window};

/// An entry's state is a string: this mark if it is the extra entry, and then its [`note`].
const EXTRA: &str = "+";

thread_local! {
    /// The browser does not say which entry it has just left, so its query is kept here.
    static SHOWN: RefCell<String> = RefCell::new(query());
}

pub fn query() -> String {
    window().location().search().unwrap_or_default()
}

/// Goes to another screen.
pub fn push(query: &str) {
    write(!is_extra(), "", Some(query));
}

pub fn replace(query: &str) {
    write(false, &state(), Some(query));
}

/// Makes the next Back press a control that is marked `data-back`, and stay on this screen.
pub fn catch_back() {
    if !is_extra() {
        write(true, &format!("{EXTRA}{}", note()), None);
    }
}

/// Gives the text that is kept with this entry. It outlasts a reload even where storage is blocked.
pub fn note() -> String {
    state().trim_start_matches(EXTRA).into()
}

pub fn set_note(note: &str) {
    write(false, &format!("{}{note}", if is_extra() { EXTRA } else { "" }), None);
}

/// Calls back when the browser has gone to another screen by itself.
pub fn on_navigation(navigated: Callback<()>) -> EventListener {
    SHOWN.set(query());
    EventListener::new(&window(), "popstate", move |_| {
        let find = |selector| document().query_selector(selector).ok()?;
        let has_fragment = window().location().hash().is_ok_and(|hash| !hash.is_empty());
        if SHOWN.replace(query()) != query() || has_fragment {
            navigated.emit(());
        } else if let Some(control) =
            find("dialog[open] [data-back]").or_else(|| find(".bar [data-back]"))
        {
            // A replay or a hosted room that lies under the sheet needs the next Back too.
            if find("dialog[open]").and(find(".bar [data-back]")).is_some() {
                catch_back();
            }
            control.unchecked_into::<HtmlElement>().click();
        } else if !is_extra() {
            // The sheet was closed by hand, so this Back was meant for the screen.
            let _ = window().history().and_then(|history| history.back());
        }
    })
}

fn is_extra() -> bool {
    state().starts_with(EXTRA)
}

fn state() -> String {
    window()
        .history()
        .and_then(|history| history.state())
        .ok()
        .and_then(|state| state.as_string())
        .unwrap_or_default()
}

fn write(is_new: bool, state: &str, new_query: Option<&str>) {
    let url = new_query.map(|query| base_url() + query);
    // If the browser refuses, as Safari does after many calls, the page stays where it is.
    let _ = window().history().and_then(|history| match is_new {
        true => history.push_state_with_url(&state.into(), "", url.as_deref()),
        false => history.replace_state_with_url(&state.into(), "", url.as_deref()),
    });
    SHOWN.set(query());
}
