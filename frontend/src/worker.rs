//! The web worker that thinks. It takes a `BotRequest` as JSON and answers with a move, or takes a
//! `ReviewRequest` and answers with a verdict.

use gloo_events::EventListener;
use js_sys::{Date, Math};
use serde::Deserialize;
use serde_json::Value;
use stringphone_shared::Random;
use stringphone_shared::games::{BotRequest, Game, ReviewRequest};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::chunk;
use crate::games::{Catalogue, View};

pub fn start(views: &'static [View]) {
    let catalogue = Catalogue::new(views, None);
    EventListener::new(&page(), "message", move |event| {
        let text = event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default();
        spawn_local(async move {
            let _ = page().post_message(&answer(catalogue, &text).await.unwrap_or(JsValue::FALSE));
        });
    })
    .forget();
    // Messages that came before the listener would be lost, so the page waits for this.
    let _ = page().post_message(&JsValue::TRUE);
}

fn page() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// Gives `None` if the code for the request has failed to arrive.
async fn answer(catalogue: Catalogue, request: &str) -> Option<JsValue> {
    let request: Value = serde_json::from_slice(request.as_bytes()).unwrap_or_default();
    let games = catalogue.fetch(request["game"].as_str().unwrap_or_default()).await?;
    let solve = chunk!(worker: fn(&[Game], &Value) -> Option<String> = solve).await?;
    Some(solve(games, &request).into())
}

fn solve(games: &[Game], request: &Value) -> Option<String> {
    let start = Date::now();
    let for_up_to = |millis: u32| move || Date::now() < start + f64::from(millis);
    if let Ok(request) = ReviewRequest::deserialize(request) {
        let verdict = request.solve(games, &mut for_up_to(ReviewRequest::MILLIS))?;
        return serde_json::to_string(&verdict).ok();
    }
    let (request, random) = (BotRequest::deserialize(request).ok()?, Math::random().to_bits());
    request.solve(games, Random::seeded(random), &mut for_up_to(BotRequest::MILLIS))
}
