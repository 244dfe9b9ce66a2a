//! Addresses. Every route is a query on the page's own path, so the page works under any prefix.

use stringphone_shared::room::RoomCode;
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use super::window;

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Home,
    /// `?new=GAME` opens a room, and then becomes its invite link.
    New(String),
    /// `?room=CODE`, as it was typed.
    Room(String),
    /// `?local=GAME` is played on this device alone.
    Local(String),
}

impl Route {
    pub fn current() -> Self {
        let search = window().location().search().unwrap_or_default();
        let query = UrlSearchParams::new_with_str(&search).ok();
        let get = |key| query.as_ref()?.get(key);
        let named = get("room").map(Self::Room).or_else(|| get("new").map(Self::New));
        named.or_else(|| get("local").map(Self::Local)).unwrap_or(Self::Home)
    }

    pub fn push(&self) {
        // If the browser refuses, as Safari does after many calls, the page stays where it is.
        let _ = window()
            .history()
            .and_then(|history| history.push_state_with_url(&JsValue::NULL, "", Some(&self.url())));
    }

    pub fn replace(&self) {
        let _ = window().history().and_then(|history| {
            history.replace_state_with_url(&JsValue::NULL, "", Some(&self.url()))
        });
    }

    fn url(&self) -> String {
        let (key, value) = match self {
            Self::Home => return base_url(),
            Self::New(game) => ("new", game),
            Self::Room(code) => ("room", code),
            Self::Local(game) => ("local", game),
        };
        format!("{}?{key}={}", base_url(), String::from(js_sys::encode_uri_component(value)))
    }
}

/// The page's folder, with its scheme, port and closing slash.
pub fn base_url() -> String {
    let location = window().location();
    let path = location.pathname().unwrap_or_default();
    let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
    format!("{}{folder}/", location.origin().unwrap_or_default())
}

/// Absolute, because Safari before 17.3 takes no relative WebSocket address.
pub fn socket_url(room: Option<RoomCode>) -> String {
    let query = room.map(|code| format!("?room={code}")).unwrap_or_default();
    format!("{}ws{query}", base_url().replacen("http", "ws", 1))
}
