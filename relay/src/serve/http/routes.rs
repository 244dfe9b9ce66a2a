//! The HTTP surface.

use std::sync::Arc;

use axum::extract::{Query, State, WebSocketUpgrade};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, HOST};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{any, get};
use axum::{Extension, Json, Router};
use serde::Deserialize;
use serde_json::json;

use super::accept::Client;
use super::bridge::Wish;
use super::context::Context;
use super::invite::{Links, secure_url};
use super::pipe::Pipe;
use super::{assets, bridge, device};
use crate::network::is_within;
use crate::serve::metrics::{self, METRICS};

pub fn router(context: Arc<Context>) -> Router {
    Router::new()
        .route("/ws", any(socket))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .route("/links.json", get(links))
        .fallback(get(assets::serve))
        .with_state(context)
}

/// Beside https, the plain port serves only what a monitor on the machine needs.
pub fn redirector(context: Arc<Context>, https_port: u16) -> Router {
    let redirect =
        async move |State(context): State<Arc<Context>>, uri: Uri, headers: HeaderMap| {
            let called = || {
                Some(secure_url(
                    Authority::try_from(headers.get(HOST)?.as_bytes()).ok()?.host(),
                    https_port,
                ))
            };
            let (site, rest) = (
                context.links.public.clone().or_else(called),
                uri.path_and_query().map_or("", |rest| rest.as_str()),
            );
            site.map(|site| Redirect::permanent(&(site + rest.trim_start_matches('/'))))
                .ok_or(StatusCode::BAD_REQUEST)
        };
    Router::new()
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .fallback(redirect)
        .with_state(context)
}

#[derive(Deserialize)]
struct SocketQuery {
    room: Option<String>,
    /// The page is a room's host.
    host: Option<String>,
    /// The page wants to be told the UDP addresses.
    lab: Option<String>,
    /// The page only looks at a room that it remembers.
    peek: Option<String>,
}

async fn socket(
    State(context): State<Arc<Context>>,
    Extension(client): Extension<Client>,
    Query(query): Query<SocketQuery>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !context.trust.allows_origin(&headers) {
        let advice = "This page is from another site. Behind a proxy, pass on the Host header or set --public-url.\n";
        return (StatusCode::FORBIDDEN, advice).into_response();
    }
    // Other refusals come after the upgrade, because a browser cannot read why one failed.
    let upgrade = bridge::configure(upgrade);
    let caller = context.trust.caller(client.address.ip(), &headers);
    if !context.limiter.has_space_for(caller.ip) {
        return upgrade.on_upgrade(async |mut socket| {
            bridge::turn_away(&mut socket).await;
            // The socket counts as a request until it is closed.
            drop(client);
        });
    }
    let (permit, called, tasks) =
        (context.limiter.enter(caller.ip), client.called, context.tasks.clone());
    let wish = Wish {
        room: query.room.and_then(|typed| typed.parse().ok()),
        only_peeks: query.peek.is_some(),
        tell_route: query.lab.is_some(),
    };
    // The socket gets a task of its own, so that the memory of the request and the upgrade is freed.
    upgrade.on_upgrade(async move |socket| match query.host {
        Some(_) => drop(tasks.spawn(device::run(socket, permit, context))),
        None => {
            drop(tasks.spawn(bridge::run(Pipe::new(socket, caller, called), wish, permit, context)))
        }
    })
}

async fn health() -> Response {
    match METRICS.store_down.get() {
        0 => "ok\n".into_response(),
        _ => (StatusCode::SERVICE_UNAVAILABLE, "the store is down; see the log\n").into_response(),
    }
}

async fn metrics(
    State(context): State<Arc<Context>>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
) -> Response {
    let caller = context.trust.caller(client.address.ip(), &headers);
    if !caller.is_this_machine() && !is_within(&context.metrics_readers, caller.ip) {
        let advice =
            "Metrics are served only to the relay's own machine, and to --allow-metrics.\n";
        return (StatusCode::NOT_FOUND, advice).into_response();
    }
    METRICS.tasks.set(tokio::runtime::Handle::current().metrics().num_alive_tasks() as u64);
    ([(CONTENT_TYPE, "text/plain; version=0.0.4")], metrics::render()).into_response()
}

/// Only a page at `localhost` needs the machine's address on its network.
async fn links(
    State(context): State<Arc<Context>>,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
) -> Response {
    let Links { lan, public, .. } = &context.links;
    let needs_lan =
        public.is_none() && context.trust.caller(client.address.ip(), &headers).is_this_machine();
    let links = json!({"lan": lan.as_ref().filter(|_| needs_lan), "public": public});
    ([(CACHE_CONTROL, "no-cache")], Json(links)).into_response()
}
