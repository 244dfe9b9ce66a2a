//! Starts `install/offline.js`, which keeps the page for play with no network.

use js_sys::Reflect;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::ServiceWorkerContainer;

use super::{document, site, window};

/// Only a secure origin has service workers.
fn workers() -> Option<ServiceWorkerContainer> {
    let navigator = window().navigator();
    (Reflect::has(&navigator, &"serviceWorker".into()) == Ok(true))
        .then(|| navigator.service_worker())
}

/// Says whether this page came from the kept copy, which may be out of date.
pub fn is_kept() -> bool {
    workers().is_some_and(|workers| workers.controller().is_some())
}

/// Fetches and keeps the whole page, and lets it be installed. Call it when nothing urgent needs the line.
pub fn keep() {
    if let Ok(Some(head)) = document().query_selector("head:not(:has([rel=manifest]))") {
        let _ = head.insert_adjacent_html("beforeend", "<link rel=manifest href=manifest.json>");
        // Only a relay tells the worker which files there are.
        if let Some(workers) = workers().filter(|_| site::text().is_some()) {
            // A private window may refuse. The page then simply needs its network.
            let registered = JsFuture::from(workers.register("offline.js"));
            spawn_local(async { drop(registered.await) });
        }
    }
}
