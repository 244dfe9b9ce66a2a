//! The web worker that thinks. It takes a `BotRequest` as JSON and answers with a move, or takes a
//! `ReviewRequest` and answers with a verdict.

use gloo_events::EventListener;
use js_sys::{Date, Math};
use serde::Deserialize;
use serde_json::Value;
use stringphone_shared::Random;
use stringphone_shared::games::{BotRequest, Game, ReviewRequest};
use wasm_bindgen::JsCast;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// The `main` of a worker that is built apart from the page, so that the page need not hold its code.
pub fn start_computers(games: &'static [Game]) {
    let page: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    // Messages that came before the listener would be lost, so the page waits for this.
    let _ = page.post_message(&true.into());
    EventListener::new(&page.clone(), "message", move |event| {
        let request = event.unchecked_ref::<MessageEvent>().data().as_string();
        let _ = page.post_message(&request.and_then(|json| solve(games, &json)).into());
    })
    .forget();
}

fn solve(games: &[Game], json: &str) -> Option<String> {
    let (json, start): (Value, _) = (serde_json::from_slice(json.as_bytes()).ok()?, Date::now());
    let for_up_to = |millis: u32| move || Date::now() < start + f64::from(millis);
    if let Ok(request) = ReviewRequest::deserialize(&json) {
        return serde_json::to_string(
            &request.solve(games, &mut for_up_to(ReviewRequest::MILLIS))?,
        )
        .ok();
    }
    BotRequest::deserialize(&json).ok()?.solve(
        games,
        Random::seeded(Math::random().to_bits()),
        &mut for_up_to(BotRequest::MILLIS),
    )
}
