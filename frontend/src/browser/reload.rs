//! Replaces the running page with a newer release, or with the full edition.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::share::fetch;
use super::storage::Scope;
use super::{minute, site, window};

#[wasm_bindgen]
extern "C" {
    /// `script/edition.js` defines this function.
    #[wasm_bindgen(js_name = fetchFullEdition)]
    fn start_full_edition() -> Promise;
}

/// Fetches the full edition, which takes over when it arrives, and says whether it did.
pub async fn fetch_full_edition() -> bool {
    JsFuture::from(start_full_edition()).await.is_ok()
}

/// Gets the full edition into the browser's cache, since it is likely to be wanted in a moment.
pub fn prefetch_full_edition() {
    spawn_local(async {
        if let Some(Ok(body)) =
            fetch("stringphone-full_bg.wasm").await.map(|response| response.blob())
        {
            let _ = JsFuture::from(body).await;
        }
    });
}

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
