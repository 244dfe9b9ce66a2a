//! The page's routes. Each is a query on the page's own path, so the page works under any prefix.

use stringphone_shared::games::Level;
use stringphone_shared::room::Token;
use wasm_bindgen::JsValue;

use super::replay::Replay;
use super::url::{base_url, escape, parameter};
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
    /// `?lab` shows the network lab.
    Lab,
    /// `?room=CODE` enters a room. The code is kept as it was typed.
    Room(String),
    /// `?local=GAME` is played on this device alone, by `&seats=N` people or against
    /// `&computer=LEVEL`.
    Local(String, Opponents),
    /// `?replay=GAME&v=1&…` shows a finished match. It holds `None` if the link cannot be read.
    Replay(Option<Replay>),
}

/// Says who plays a game that is on this device alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opponents {
    People(Option<u8>),
    Computers(Level),
}

impl Route {
    pub fn current() -> Self {
        let is_asked = |(_, name): &(Level, &str)| {
            parameter("computer").is_some_and(|asked| asked.eq_ignore_ascii_case(name))
        };
        let opponents = match LEVELS.into_iter().find(is_asked) {
            Some((level, _)) => Opponents::Computers(level),
            None => Opponents::People(parameter("seats").and_then(|seats| seats.parse().ok())),
        };
        (parameter("room").map(Self::Room))
            .or_else(|| parameter("new").map(Self::New))
            .or_else(|| parameter("quick").map(Self::Quick))
            .or_else(|| parameter("host").map(Self::Host))
            .or_else(|| parameter("lab").map(|_| Self::Lab))
            .or_else(|| Some(Self::Local(parameter("local")?, opponents)))
            .or_else(|| Some(Self::Replay(Replay::from_address(parameter("replay")?))))
            .unwrap_or(Self::Home)
    }

    pub fn game(&self) -> Option<&str> {
        match self {
            Self::New(game) | Self::Host(game) | Self::Quick(game) | Self::Local(game, _) => {
                Some(game)
            }
            Self::Replay(replay) => Some(&replay.as_ref()?.game),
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
            Self::Local(game, opponents) => format!("?local={}{}", escape(game), opponents.query()),
            Self::Replay(Some(replay)) => replay.query(),
        }
    }

    fn url(&self) -> String {
        base_url() + &self.query()
    }
}

impl Opponents {
    pub fn query(self) -> String {
        match self {
            Self::People(seats) => seats.map(|seats| format!("&seats={seats}")).unwrap_or_default(),
            Self::Computers(level) => {
                format!("&computer={}", LEVELS[level as usize].1.to_ascii_lowercase())
            }
        }
    }
}

/// Takes the token from a private link. It is in the fragment, which no server sees, and is wiped
/// from the address bar so that it is not passed on by mistake.
pub fn take_private_token() -> Option<Token> {
    let token = window().location().hash().ok()?.strip_prefix("#seat=")?.parse().ok();
    Route::current().replace();
    token
}
