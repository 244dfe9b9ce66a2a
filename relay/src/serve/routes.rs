//! The HTTP surface.

use std::sync::Arc;

use axum::extract::{Query, State, WebSocketUpgrade};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get};
use axum::{Extension, Json, Router};
use serde::Deserialize;

use super::http::Client;
use super::metrics::{self, METRICS};
use super::{Relay, assets, bridge, device};

pub fn router(relay: Arc<Relay>) -> Router {
    Router::new()
        .route("/ws", any(socket))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .route("/links.json", get(links))
        .fallback(get(assets::serve))
        .with_state(relay)
}

#[derive(Deserialize)]
struct SocketQuery {
    room: Option<String>,
    /// The page is a room's host.
    host: Option<String>,
    /// The page wants to be told the UDP addresses.
    lab: Option<String>,
}

async fn socket(
    State(relay): State<Arc<Relay>>,
    Extension(client): Extension<Client>,
    Query(query): Query<SocketQuery>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !relay.trust.allows_origin(&headers) {
        let advice = "This page is from another site. Behind a proxy, pass on the Host header or set --public-url.\n";
        return (StatusCode::FORBIDDEN, advice).into_response();
    }
    // Other refusals come after the upgrade, because a browser cannot read why one failed.
    let upgrade = bridge::configure(upgrade);
    let ip = relay.trust.client(client.address.ip(), &headers);
    if !relay.door.has_space_for(ip) {
        return upgrade.on_upgrade(async |mut socket| {
            bridge::turn_away(&mut socket).await;
            // Its place among the requests is held for as long as the socket is.
            drop(client);
        });
    }
    let pass = relay.door.enter(ip);
    let (room, tasks) = (query.room.and_then(|typed| typed.parse().ok()), relay.tasks.clone());
    // A task of its own, so that it does not keep all that the request and the upgrade needed.
    upgrade.on_upgrade(async move |socket| match query.host {
        Some(_) => drop(tasks.spawn(device::run(socket, pass, relay))),
        None => drop(tasks.spawn(bridge::run(socket, room, query.lab.is_some(), pass, relay))),
    })
}

async fn health() -> Response {
    match METRICS.store_down.get() {
        0 => "ok\n".into_response(),
        _ => (StatusCode::SERVICE_UNAVAILABLE, "the store is down; see the log\n").into_response(),
    }
}

async fn metrics() -> Response {
    METRICS.tasks.set(tokio::runtime::Handle::current().metrics().num_alive_tasks() as u64);
    ([(CONTENT_TYPE, "text/plain; version=0.0.4")], metrics::render()).into_response()
}

async fn links(State(relay): State<Arc<Relay>>) -> Response {
    ([(CACHE_CONTROL, "no-cache")], Json(&relay.links)).into_response()
}
