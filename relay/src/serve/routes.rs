//! The HTTP surface.

use std::sync::Arc;

use axum::extract::{Query, State, WebSocketUpgrade};
use axum::http::header::CACHE_CONTROL;
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get};
use axum::{Json, Router};
use serde::Deserialize;

use super::{Relay, assets, bridge};

pub fn router(relay: Arc<Relay>) -> Router {
    Router::new()
        .route("/ws", any(socket))
        .route("/healthz", get("ok\n"))
        .route("/links.json", get(links))
        .fallback(get(assets::serve))
        .with_state(relay)
}

#[derive(Deserialize)]
struct SocketQuery {
    room: Option<String>,
}

async fn socket(
    State(relay): State<Arc<Relay>>,
    Query(query): Query<SocketQuery>,
    upgrade: WebSocketUpgrade,
) -> Response {
    // A bad code is not refused here: a browser cannot read why an upgrade failed.
    let host = relay.directory.resolve(query.room.and_then(|typed| typed.parse().ok()));
    bridge::configure(upgrade).on_upgrade(move |client| {
        relay.tasks.track_future(bridge::run(client, host, relay.stopping.clone()))
    })
}

async fn links(State(relay): State<Arc<Relay>>) -> Response {
    ([(CACHE_CONTROL, "no-cache")], Json(&relay.links)).into_response()
}
