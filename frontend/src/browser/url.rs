//! Reads the page's own URL, and builds others from it.

use stringphone_shared::games::Options;
use web_sys::UrlSearchParams;

use super::window;

pub struct Query(Option<UrlSearchParams>);

impl Query {
    pub fn new(text: &str) -> Self {
        Self(UrlSearchParams::new_with_str(text).ok())
    }

    /// Gives a value exactly as it was written.
    pub fn text(&self, key: &str) -> Option<String> {
        self.0.as_ref()?.get(key)
    }

    /// Gives a value that may have stood last in its link.
    pub fn word(&self, key: &str) -> Option<String> {
        self.text(key).map(|value| without_punctuation(&value).into())
    }

    /// Reads `options=NAME=VALUE+NAME=VALUE`.
    pub fn options(&self) -> Options {
        let pairs: Vec<_> =
            self.word("options").unwrap_or_default().split_whitespace().map(unescape).collect();
        pairs
            .iter()
            .filter_map(|pair| pair.split_once('='))
            .fold(Options::default(), |all, (name, value)| all.with(name, value))
    }
}

/// A chat app may take the punctuation after a link for a part of it.
pub fn without_punctuation(text: &str) -> &str {
    text.trim_end_matches(|last: char| !last.is_ascii_alphanumeric())
}

pub fn escape(text: &str) -> String {
    js_sys::encode_uri_component(text).into()
}

pub fn unescape(text: &str) -> String {
    js_sys::decode_uri_component(text).map_or_else(|_| text.into(), String::from)
}

/// Gives the page's folder, with its scheme, port and closing slash.
pub fn base_url() -> String {
    let location = window().location();
    let path = location.pathname().unwrap_or_default();
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    format!("{}{folder}/", location.origin().unwrap_or_default())
}

/// The URL is absolute, because Safari before 17.3 takes no relative WebSocket address.
pub fn socket_url(query: &str) -> String {
    format!("{}ws?{query}", base_url().replacen("http", "ws", 1))
}

/// The address of a file in the site's `assets` folder.
pub fn asset(file: &str) -> String {
    format!(
        "assets/{}",
        file.split('/')
            .map(|part| String::from(js_sys::encode_uri_component(part)))
            .collect::<Vec<_>>()
            .join("/")
    )
}
