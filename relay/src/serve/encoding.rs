//! Compression and validators, for the page's files and for web games'.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::Write;

use axum::http::{HeaderMap, HeaderName};
use flate2::Compression;
use flate2::write::GzEncoder;

pub fn gzip(plain: impl AsRef<[u8]>, effort: Compression) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), effort);
    encoder
        .write_all(plain.as_ref())
        .and_then(|()| encoder.finish())
        .expect("memory can be written")
}

pub fn fingerprint(content: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(content))
}

/// Whether a header's list holds `wanted`, with a weight other than `q=0`.
pub fn lists(request: &HeaderMap, header: HeaderName, wanted: &str) -> bool {
    let values = request.get_all(header).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, ""));
        let refused = weight.trim().strip_prefix("q=").is_some_and(|q| q.parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case(wanted) && !refused
    })
}
