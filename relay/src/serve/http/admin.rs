//! `--admin`: lists rooms and closes one, for an operator who gets a complaint.

use std::net::IpAddr;
use std::time::Duration;

use axum::Router;
use axum::extract::{Path, Request, State};
use axum::http::StatusCode;
use axum::http::header::HOST;
use axum::http::uri::Authority;
use axum::middleware::map_request;
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get};
use stringphone_shared::room::RoomCode;
use tokio::time::timeout;

use crate::serve::hosting::Queries;

const BUSY: (StatusCode, &str) =
    (StatusCode::SERVICE_UNAVAILABLE, "The relay is busy. Try again.\n");
/// How long the store gets to write that a room is closed.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(5);

pub fn router(queries: Queries) -> Router {
    Router::new()
        .route("/rooms", get(list))
        .route("/rooms/{code}", delete(close))
        .fallback(async || (StatusCode::NOT_FOUND, "Use GET /rooms, or DELETE /rooms/CODE.\n"))
        .layer(map_request(refuse_names))
        .with_state(queries)
}

/// A web page could otherwise point a name of its own at this port, and read it through the operator's browser.
async fn refuse_names(request: Request) -> Result<Request, (StatusCode, &'static str)> {
    let host =
        request.headers().get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let is_address = |host: Authority| {
        host.host() == "localhost" || host.host().trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
    };
    if host.is_some_and(is_address) {
        Ok(request)
    } else {
        Err((StatusCode::FORBIDDEN, "Call this port by its address, not by a name.\n"))
    }
}

/// Gives a line of JSON for each room in memory.
async fn list(State(queries): State<Queries>) -> Response {
    let Some(rooms) = queries.describe(None).await else { return BUSY.into_response() };
    rooms
        .iter()
        .map(|room| format!("{}\n", serde_json::json!(room)))
        .collect::<String>()
        .into_response()
}

async fn close(State(queries): State<Queries>, Path(typed): Path<String>) -> Response {
    let room = match typed.parse::<RoomCode>() {
        Ok(room) => room,
        Err(refusal) => return (StatusCode::BAD_REQUEST, format!("{refusal}\n")).into_response(),
    };
    let Ok(answer) = timeout(CLOSE_TIMEOUT, queries.close(room)).await else {
        let advice = format!("The store is down, so {room} can still come back. Try again.\n");
        return (StatusCode::SERVICE_UNAVAILABLE, advice).into_response();
    };
    match answer {
        Some(true) => format!("Closed {room}.\n").into_response(),
        Some(false) => {
            (StatusCode::NOT_FOUND, format!("This relay does not host {room}.\n")).into_response()
        }
        None => BUSY.into_response(),
    }
}
