//! Serves the web app's files.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG,
    HOST, IF_NONE_MATCH, REFERRER_POLICY, UPGRADE_INSECURE_REQUESTS, VARY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, StatusCode, Uri};
use axum::response::{IntoResponse, Response};

use super::context::Context;
use super::invite::Links;

pub async fn serve(State(context): State<Arc<Context>>, uri: Uri, request: HeaderMap) -> Response {
    let name = match uri.path().trim_start_matches('/') {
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
    let caching = if has_hash(name) { "public, max-age=31536000, immutable" } else { "no-cache" };
    let headers = [
        (CONTENT_TYPE, asset.mime),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, caching),
        (ETAG, asset.etag),
        (VARY, "Accept-Encoding"),
        (CONTENT_SECURITY_POLICY, &context.page.policy),
        // An invite link is a secret.
        (REFERRER_POLICY, "no-referrer"),
    ];
    // Every browser sends this header for a page, and gets the precompressed one.
    let is_preview = name == "index.html"
        && uri.query().is_some()
        && !request.contains_key(UPGRADE_INSECURE_REQUESTS);
    if is_preview && let Some(page) = with_absolute_picture(asset.plain, &request, &context.links) {
        (headers, page).into_response()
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

/// Some chat apps show a link's picture only if its address is whole. Behind a proxy only `--public-url` can tell it.
fn with_absolute_picture(page: &[u8], request: &HeaderMap, links: &Links) -> Option<String> {
    let base = match &links.public {
        Some(public) => public.replace('"', "%22"),
        None if request.contains_key("x-forwarded-for") => return None,
        None => format!("http://{}/", Authority::try_from(request.get(HOST)?.as_bytes()).ok()?),
    };
    Some(str::from_utf8(page).ok()?.replace("\"card.png", &format!("\"{base}card.png")))
}

/// Trunk puts up to 16 hex digits of a file's hash into its name, so that name never changes content.
fn has_hash(name: &str) -> bool {
    let is_hash =
        |part: &str| part.len() >= 12 && part.bytes().all(|byte| byte.is_ascii_hexdigit());
    name.split(['-', '_', '.']).any(is_hash)
}

/// Whether a header's list holds `wanted`, with a weight other than `q=0`.
fn lists(request: &HeaderMap, header: HeaderName, wanted: &str) -> bool {
    let values = request.get_all(header).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, ""));
        let refused = weight.trim().strip_prefix("q=").is_some_and(|q| q.parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case(wanted) && !refused
    })
}
