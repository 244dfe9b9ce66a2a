//! Serves the web app's files.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG,
    HOST, IF_NONE_MATCH, REFERRER_POLICY, VARY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use stringphone_shared::room::RoomCode;

use super::accept::Client;
use super::context::Context;
use super::invite::Links;
use super::page::GAME_FILES;
use crate::serve::encoding::{gzip, lists};

pub async fn serve(
    State(context): State<Arc<Context>>,
    Extension(client): Extension<Client>,
    uri: Uri,
    request: HeaderMap,
) -> Response {
    let path = percent_encoding::percent_decode_str(uri.path()).decode_utf8_lossy();
    let name = match path.trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let Some(asset) = context.page.assets.iter().find(|asset| asset.name == name) else {
        let advice = match context.page.assets[..] {
            [] => "This debug build holds no web app. Run ./dev play, or ./dev watch.\n",
            _ => "There is nothing here. Stringphone is at /\n",
        };
        return (StatusCode::NOT_FOUND, advice).into_response();
    };
    // A release's own files lie in its folder, and never change.
    let caching = if name.contains('/') && !name.starts_with(GAME_FILES) {
        "public, max-age=31536000, immutable"
    } else {
        "no-cache"
    };
    let caller = context.trust.caller(client.address.ip(), &request);
    let policy = context.page.policy(&caller.host);
    let headers = [
        (CONTENT_TYPE, asset.mime),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, caching),
        (ETAG, asset.etag),
        (VARY, "Accept-Encoding"),
        (CONTENT_SECURITY_POLICY, &policy),
        // An invite link is a secret.
        (REFERRER_POLICY, "no-referrer"),
    ];
    if name == "index.html"
        && let Some(query) = uri.query()
    {
        let page = invite_page(query, &request, caller.ip, &context).await;
        let mut response = match lists(&request, ACCEPT_ENCODING, "gzip") {
            true => (headers, [(CONTENT_ENCODING, "gzip")], gzip(&page, Compression::default()))
                .into_response(),
            false => (headers, page).into_response(),
        };
        response.headers_mut().remove(ETAG);
        response
    } else if lists(&request, IF_NONE_MATCH, asset.etag) {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else if lists(&request, ACCEPT_ENCODING, "br") && !asset.brotli.is_empty() {
        (headers, [(CONTENT_ENCODING, "br")], asset.brotli).into_response()
    } else if lists(&request, ACCEPT_ENCODING, "gzip") && !asset.gzip.is_empty() {
        (headers, [(CONTENT_ENCODING, "gzip")], asset.gzip).into_response()
    } else {
        (headers, asset.plain).into_response()
    }
}

/// A chat app needs whole addresses for its preview. A browser is told of a room that is here, and of its
/// game's code, so that it can call and fetch those at once.
async fn invite_page(query: &str, request: &HeaderMap, ip: IpAddr, context: &Context) -> String {
    let room = query
        .split('&')
        .find_map(|pair| pair.strip_prefix("room=")?.get(..6)?.parse::<RoomCode>().ok());
    let (mut page, mut tags) = (context.page.bare.clone(), String::new());
    if let Some(base) = base_url(request, &context.links) {
        page = page.replace("\"card.png", &format!("\"{base}card.png"));
        let query = room.map_or_else(
            || query.replace('&', "&amp;").replace('"', "%22"),
            |room| format!("room={room}"),
        );
        tags += &format!(r#"<meta property="og:url" content="{base}?{query}">"#);
    }
    if let Some(code) = room
        && context.limiter.may_look_up(ip)
    {
        match context.queries.describe(room).await.unwrap_or_default().first() {
            Some(found) => {
                tags += &format!(r#"<meta name="room" content="{code}">"#);
                tags += &context.page.preload_game(&found.game);
            }
            None => context.limiter.note_failed_look_up(ip),
        }
    }
    page.replacen("<title>", &(tags + "<title>"), 1)
}

/// Behind a proxy that serves the site under a path, only `--public-url` can tell it.
fn base_url(request: &HeaderMap, links: &Links) -> Option<String> {
    let scheme = if request.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https") {
        "https"
    } else {
        links.scheme
    };
    let called = || {
        Some(format!("{scheme}://{}/", Authority::try_from(request.get(HOST)?.as_bytes()).ok()?))
    };
    links.public.as_ref().map(|public| public.replace('"', "%22")).or_else(called)
}
