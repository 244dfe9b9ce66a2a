//! Starts `install/offline.js`, which keeps the page for play with no network.

use gloo_events::EventListener;
use js_sys::Reflect;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ServiceWorkerContainer, ServiceWorkerRegistration};

use super::{document, window};

/// Only a secure origin has service workers.
fn workers() -> Option<ServiceWorkerContainer> {
    let navigator = window().navigator();
    (Reflect::has(&navigator, &"serviceWorker".into()) == Ok(true))
        .then(|| navigator.service_worker())
}

pub fn start() {
    // A browser fetches the manifest's icon as soon as it is linked, so a link in the HTML
    // would slow the wasm's download.
    if let Ok(Some(head)) = document().query_selector("head:not(:has([rel=manifest]))") {
        let _ = head.insert_adjacent_html("beforeend", "<link rel=manifest href=manifest.json>");
    }
    let Some(workers) = workers() else { return };
    // A desktop browser moves the tab into the installed window, and iOS has a flag of its own.
    let in_window = window().match_media("not (display-mode: browser)").ok().flatten();
    let is_installed = in_window.as_ref().is_some_and(|query| query.matches())
        || Reflect::get(&window().navigator(), &"standalone".into()) == Ok(JsValue::TRUE);
    if is_installed || workers.controller().is_some() {
        cache_everything();
        EventListener::new(&window(), "online", |_| cache_everything()).forget();
    }
    in_window
        .iter()
        .for_each(|query| EventListener::once(query, "change", |_| cache_everything()).forget());
    EventListener::once(&window(), "appinstalled", |_| cache_everything()).forget();
    // A private window may refuse. The page then simply needs its network.
    let registered = JsFuture::from(workers.register("offline.js"));
    spawn_local(async { drop(registered.await) });
}

/// Also caches the computer players and the full edition, which a first visit does not fetch.
pub fn cache_everything() {
    spawn_local(async {
        if let Some(ready) = workers().and_then(|workers| workers.ready().ok())
            && let Ok(registration) = JsFuture::from(ready).await
            && let Some(worker) =
                registration.unchecked_into::<ServiceWorkerRegistration>().active()
        {
            let _ = worker.post_message(&JsValue::NULL);
        }
    });
}
