//! Replaces the running page with a newer release, or with the full edition.

use std::cell::Cell;

use super::storage::Scope;
use super::{document, window};

thread_local! {
    static IS_FETCHING: Cell<bool> = const { Cell::new(false) };
}

/// Starts to fetch the full edition, which takes over when it arrives. Later calls do nothing.
pub fn fetch_full_edition() {
    if !IS_FETCHING.replace(true)
        && let (Ok(script), Some(body)) = (document().create_element("script"), document().body())
    {
        let _ = script.set_attribute("type", "module");
        let _ = script.set_attribute("src", "stringphone-full_loader.js");
        let _ = body.append_child(&script);
    }
}

/// Loads the newest page, unless that was tried within this minute.
pub fn reload_for_upgrade() {
    let minute = ((js_sys::Date::now() / 60_000.0) as u32).to_string();
    if Scope::Tab.get("reloaded").as_ref() != Some(&minute) {
        Scope::Tab.set("reloaded", &minute);
        // If the minute could not be stored, the page would reload for ever.
        if Scope::Tab.get("reloaded").is_some() {
            let _ = window().location().reload();
        }
    }
}
