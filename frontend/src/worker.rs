//! The web worker that chooses computer players' moves. It takes a `BotRequest` as JSON, and
//! answers with a move.

use gloo_events::EventListener;
use js_sys::{Date, Math};
use stringphone_shared::Random;
use stringphone_shared::games::{BotRequest, Game};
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
    let request: BotRequest =
        serde_json::from_value(serde_json::from_slice(json.as_bytes()).ok()?).ok()?;
    let deadline = Date::now() + f64::from(BotRequest::MILLIS);
    request.solve(games, Random::seeded(Math::random().to_bits()), &mut || Date::now() < deadline)
}
