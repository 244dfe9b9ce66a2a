//! The site's name and games, which the relay writes into the page.

use serde_json::Value;

use super::document;

pub fn text() -> Option<String> {
    document().get_element_by_id("site")?.text_content()
}

/// Reads what the relay has written into the HTML about the site. Under `trunk serve` there is nothing.
pub fn read() -> Option<Value> {
    serde_json::from_slice(text()?.as_bytes()).ok()
}
