//! Replaces the running page with a newer release, or with the full edition.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::share::fetch;
use super::storage::Scope;
use super::{minute, window};

#[wasm_bindgen]
extern "C" {
    /// It is in `script/edition.js`.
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
    let minute = minute().to_string();
    // If the minute could not be stored, the page would reload for ever.
    if Scope::Tab.get("1.reloaded").as_ref() != Some(&minute)
        && Scope::Tab.set("1.reloaded", &minute)
    {
        let _ = window().location().reload();
    }
}
