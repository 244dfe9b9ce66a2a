//! Addresses. Every route is a query on the page's own path, so the page works under any prefix.

use stringphone_shared::games::Level;
use stringphone_shared::room::{RoomCode, Token};
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use super::storage::Scope;
use super::window;

pub const LEVELS: [(Level, &str); 3] =
    [(Level::Easy, "easy"), (Level::Medium, "medium"), (Level::Hard, "hard")];

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Home,
    /// `?new=GAME` opens a room, and then becomes its invite link.
    New(String),
    /// `?room=CODE`, as it was typed.
    Room(String),
    /// `?local=GAME` is played on this device alone, and with `&computer=LEVEL` against computers.
    Local(String, Option<Level>),
}

impl Route {
    pub fn current() -> Self {
        let search = window().location().search().unwrap_or_default();
        let query = UrlSearchParams::new_with_str(&search).ok();
        let get = |key| query.as_ref()?.get(key);
        let named = get("room").map(Self::Room).or_else(|| get("new").map(Self::New));
        let level = LEVELS
            .into_iter()
            .find(|(_, name)| get("computer").as_deref() == Some(name))
            .map(|(level, _)| level);
        named.or_else(|| Some(Self::Local(get("local")?, level))).unwrap_or(Self::Home)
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
            Self::Local(game, _) => ("local", game),
        };
        let url =
            format!("{}?{key}={}", base_url(), String::from(js_sys::encode_uri_component(value)));
        match self {
            Self::Local(_, Some(level)) => url + "&computer=" + LEVELS[*level as usize].1,
            _ => url,
        }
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

/// The token in a private link. It is in the fragment, which no server sees, and is wiped from the
/// address bar so that it is not passed on by mistake.
pub fn take_private_token() -> Option<Token> {
    let token = window().location().hash().ok()?.strip_prefix("#seat=")?.parse().ok();
    Route::current().replace();
    token
}

/// Loads the newest page, unless that was tried a moment ago.
pub fn reload_for_upgrade() {
    let minute = ((js_sys::Date::now() / 60_000.0) as u32).to_string();
    if Scope::Tab.get("reloaded").as_ref() != Some(&minute) {
        Scope::Tab.set("reloaded", &minute);
        // Where nothing can be stored, it would reload for ever.
        if Scope::Tab.get("reloaded").is_some() {
            let _ = window().location().reload();
        }
    }
}
