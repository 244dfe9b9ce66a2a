//! The games' origin. Each game lies under `/~ID/`.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG,
    IF_NONE_MATCH, REFERER, REFERRER_POLICY, VARY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderName, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use percent_encoding::percent_decode_str;

use super::game::WebGame;
use super::served::{SCRIPTS, Served, is_page};
use crate::serve::encoding::lists;

const POLICY: &str = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'; base-uri 'self'";

type Games = Arc<[Arc<WebGame>]>;

pub fn router(games: &[Arc<WebGame>]) -> Router {
    let scripts = ([(CONTENT_TYPE, "text/javascript"), (CACHE_CONTROL, "no-cache")], SCRIPTS);
    Router::new()
        .route("/stringphone.js", get(async move || scripts))
        .fallback(get(serve))
        .with_state(Games::from(games))
}

async fn serve(State(games): State<Games>, uri: Uri, request: HeaderMap) -> Response {
    // A service worker would outlive its match, and could answer for another.
    let found = locate(&games, uri.path()).filter(|_| !request.contains_key("service-worker"));
    let response = match found {
        Some((game, name)) => {
            file(game, &percent_decode_str(name).decode_utf8_lossy(), &request).await
        }
        None => from_the_root(&games, &uri, &request),
    };
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "same-origin"),
        // Where the browser can, it runs the game apart from the page, so that a game which hangs hangs alone.
        (HeaderName::from_static("origin-agent-cluster"), "?1"),
    ];
    (
        headers,
        response.unwrap_or_else(|| {
            (StatusCode::NOT_FOUND, "No game has such a file.\n").into_response()
        }),
    )
        .into_response()
}

fn locate<'a>(games: &'a Games, path: &'a str) -> Option<(&'a Arc<WebGame>, &'a str)> {
    let (id, name) = path.strip_prefix("/~")?.split_once('/')?;
    Some((games.iter().find(|web| web.game.info.id == id)?, name))
}

/// Most games name their files from the root, so the page that asks says whose file is meant.
fn from_the_root(games: &Games, uri: &Uri, request: &HeaderMap) -> Option<Response> {
    let referrer: Uri = request.get(REFERER)?.as_bytes().try_into().ok()?;
    let (web, _) = locate(games, referrer.path()).filter(|_| !uri.path().starts_with("/~"))?;
    let address = format!("/~{}{}", web.game.info.id, uri.path_and_query()?);
    Some(([(CACHE_CONTROL, "no-store")], Redirect::temporary(&address)).into_response())
}

async fn file(web: &Arc<WebGame>, name: &str, request: &HeaderMap) -> Option<Response> {
    let name = &if name.is_empty() || name.ends_with('/') {
        format!("{name}index.html")
    } else {
        name.into()
    };
    if is_page(name) {
        web.clone().refresh().await;
    }
    // The page has ours already, and a game's folder often holds a simulator of this name.
    if name.rsplit('/').next() == Some("webxdc.js") {
        return Some(([(CONTENT_TYPE, "text/javascript")], "").into_response());
    }
    let Served { kind, etag, plain, gzip } = &*web.file(name)?;
    let headers = [
        (CONTENT_TYPE, &**kind),
        (ETAG, etag),
        (CACHE_CONTROL, "no-cache"),
        (VARY, "Accept-Encoding"),
    ];
    Some(match gzip.as_ref().filter(|_| lists(request, ACCEPT_ENCODING, "gzip")) {
        _ if lists(request, IF_NONE_MATCH, etag) => {
            (StatusCode::NOT_MODIFIED, headers).into_response()
        }
        Some(gzip) => (headers, [(CONTENT_ENCODING, "gzip")], gzip.clone()).into_response(),
        None => (headers, plain.clone()).into_response(),
    })
}
