//! Replaces the running page with a newer release.

use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::share::fetch;
use super::storage::Scope;
use super::{minute, site, window};

/// Loads the newest page, unless that was tried within this minute.
pub fn reload_for_upgrade() {
    reload_once_for(&minute().to_string());
}

/// Loads the page again if the relay now serves another, as it may after a restart.
pub fn reload_if_replaced() {
    spawn_local(async {
        if let Some(Ok(body)) = fetch("site.json").await.map(|response| response.text())
            && let Some(newest) = JsFuture::from(body).await.ok().and_then(|text| text.as_string())
            && site::text().is_some_and(|own| own != newest)
        {
            reload_once_for(&newest);
        }
    });
}

fn reload_once_for(reason: &str) {
    // If the reason could not be stored, the page would reload for ever.
    if Scope::Tab.get("1.reloaded").as_deref() != Some(reason)
        && Scope::Tab.set("1.reloaded", reason)
    {
        let _ = window().location().reload();
    }
}
