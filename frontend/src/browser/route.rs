//! Addresses. Every route is a query on the page's own path, so the page works under any prefix.

use stringphone_shared::games::Level;
use stringphone_shared::room::Token;
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use super::storage::Scope;
use super::story::Story;
use super::window;

pub const LEVELS: [(Level, &str); 3] =
    [(Level::Easy, "Easy"), (Level::Medium, "Medium"), (Level::Hard, "Hard")];

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Home,
    /// `?new=GAME` opens a room, and then becomes its invite link.
    New(String),
    /// `?quick=GAME` finds a stranger, and then becomes their room's link.
    Quick(String),
    /// `?host=GAME` opens a room that this tab hosts.
    Host(String),
    /// `?lab`
    Lab,
    /// `?room=CODE`, as it was typed.
    Room(String),
    /// `?local=GAME` is played on this device alone: by `&seats=N` people, or against `&computer=LEVEL`.
    Local(String, Company),
    /// `?replay=GAME&v=1&…`, unless it is of another version.
    Replay(Option<Story>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Company {
    People(Option<u8>),
    Computers(Level),
}

/// A value from the address's query.
pub fn parameter(key: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(key)
}

pub fn escape(text: &str) -> String {
    js_sys::encode_uri_component(text).into()
}

impl Route {
    pub fn current() -> Self {
        let is_asked = |(_, name): &(Level, &str)| {
            parameter("computer").is_some_and(|asked| asked.eq_ignore_ascii_case(name))
        };
        let company = match LEVELS.into_iter().find(is_asked) {
            Some((level, _)) => Company::Computers(level),
            None => Company::People(parameter("seats").and_then(|seats| seats.parse().ok())),
        };
        (parameter("room").map(Self::Room))
            .or_else(|| parameter("new").map(Self::New))
            .or_else(|| parameter("quick").map(Self::Quick))
            .or_else(|| parameter("host").map(Self::Host))
            .or_else(|| parameter("lab").map(|_| Self::Lab))
            .or_else(|| Some(Self::Local(parameter("local")?, company)))
            .or_else(|| Some(Self::Replay(Story::from_address(parameter("replay")?))))
            .unwrap_or(Self::Home)
    }

    /// The game that it names.
    pub fn game(&self) -> Option<&str> {
        match self {
            Self::New(game) | Self::Host(game) | Self::Quick(game) | Self::Local(game, _) => {
                Some(game)
            }
            Self::Replay(story) => Some(&story.as_ref()?.game),
            Self::Home | Self::Lab | Self::Room(_) => None,
        }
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

    pub fn query(&self) -> String {
        match self {
            Self::Home | Self::Replay(None) => String::new(),
            Self::Lab => "?lab".into(),
            Self::Host(game) => format!("?host={}", escape(game)),
            Self::New(game) => format!("?new={}", escape(game)),
            Self::Quick(game) => format!("?quick={}", escape(game)),
            Self::Room(code) => format!("?room={}", escape(code)),
            Self::Local(game, company) => format!("?local={}{}", escape(game), company.query()),
            Self::Replay(Some(story)) => story.query(),
        }
    }

    fn url(&self) -> String {
        base_url() + &self.query()
    }
}

impl Company {
    pub fn query(self) -> String {
        match self {
            Self::People(seats) => seats.map(|seats| format!("&seats={seats}")).unwrap_or_default(),
            Self::Computers(level) => {
                format!("&computer={}", LEVELS[level as usize].1.to_ascii_lowercase())
            }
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
pub fn socket_url(query: &str) -> String {
    format!("{}ws?{query}", base_url().replacen("http", "ws", 1))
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
