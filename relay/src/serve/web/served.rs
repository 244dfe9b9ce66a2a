//! A game's file as it is sent. Each page gets our `webxdc.js` before any script of its own.

use axum::body::Bytes;
use flate2::Compression;

use crate::serve::encoding::{fingerprint, gzip};

/// These are served as a file, so that a page keeps its line numbers and the place of its encoding.
pub const SCRIPTS: &str = concat!(
    include_str!("storage.js"),
    include_str!("presses.js"),
    include_str!("pointer.js"),
    include_str!("webxdc.js")
);
const TAG: &str = r#"<script src="/stringphone.js"></script>"#;

pub struct Served {
    pub kind: String,
    pub etag: String,
    pub plain: Bytes,
    pub gzip: Option<Bytes>,
}

pub fn is_page(name: &str) -> bool {
    mime_guess::from_path(name).first_raw() == Some("text/html")
}

impl Served {
    pub fn new(name: &str, bytes: Bytes) -> Self {
        let kind = mime_guess::from_path(name).first_or_octet_stream();
        let is_text = kind.type_() == "text";
        let charset =
            if is_text && str::from_utf8(&bytes).is_ok() { "; charset=utf-8" } else { "" };
        let plain = if is_page(name) { with_script(&bytes).into() } else { bytes };
        let compresses = is_text || ["wasm", "json", "svg"].contains(&kind.subtype().as_str());
        Self {
            kind: format!("{kind}{charset}"),
            etag: format!("W/\"{}\"", fingerprint(&plain)),
            gzip: compresses.then(|| gzip(&plain, Compression::default()).into()),
            plain,
        }
    }
}

/// Anything before the doctype would put the page into quirks mode.
fn with_script(page: &[u8]) -> Vec<u8> {
    let page = page.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(page);
    let doctype = page.windows(9).position(|word| word.eq_ignore_ascii_case(b"<!doctype"));
    let is_first = |&start: &usize| {
        !page[..start].windows(7).any(|word| word.eq_ignore_ascii_case(b"<script"))
    };
    let end = doctype
        .filter(is_first)
        .and_then(|start| Some(start + 1 + page[start..].iter().position(|&byte| byte == b'>')?));
    let (before, after) = page.split_at(end.unwrap_or(0));
    [before, TAG.as_bytes(), after].concat()
}
