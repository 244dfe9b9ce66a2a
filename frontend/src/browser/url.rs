//! Reads the page's own URL, and builds others from it.

use web_sys::UrlSearchParams;

use super::window;

/// Reads a value from the address's query.
pub fn parameter(key: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(key)
}

pub fn escape(text: &str) -> String {
    js_sys::encode_uri_component(text).into()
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
