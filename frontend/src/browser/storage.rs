//! What the browser remembers. Every name starts with its format's number; `docs/architecture.md`
//! lists them.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use js_sys::Reflect;
use stringphone_shared::room::{RoomCode, Token};
use web_sys::Storage;

use super::window;

/// The browser remembers this many rooms, and forgets the oldest first.
const MAX_ROOMS: usize = 100;

/// Where the browser remembers a value. Storage may be blocked or full, and then it remembers nothing.
#[derive(Clone, Copy)]
pub enum Scope {
    /// Session storage survives a reload, and Back and Forward.
    Tab,
    /// Local storage is shared by all tabs, and survives closing them.
    Browser,
}

impl Scope {
    /// Gives the value that was set under this name.
    pub fn get(self, name: &str) -> Option<String> {
        self.storage()?.get_item(&key(name)).ok()?
    }

    /// Says whether the value was stored.
    pub fn set(self, name: &str, value: &str) -> bool {
        self.storage().is_some_and(|storage| storage.set_item(&key(name), value).is_ok())
    }

    /// Forgets the value of this name.
    pub fn remove(self, name: &str) {
        let _ = self.storage().map(|storage| storage.remove_item(&key(name)));
    }

    pub(crate) fn token(self, room: RoomCode) -> Option<Token> {
        self.rows("1.seats").into_iter().find(|row| row.0 == room)?.1.parse().ok()
    }

    pub(crate) fn set_token(self, room: RoomCode, token: Option<&Token>) -> bool {
        self.set_row("1.seats", room, token.map(Token::as_str))
    }

    /// Reads a list that has a line for each room, newest first: its code, a space, and some text.
    pub(crate) fn rows(self, name: &str) -> Vec<(RoomCode, String)> {
        let row = |line: &str| {
            line.split_once(' ').and_then(|(code, text)| Some((code.parse().ok()?, text.into())))
        };
        self.get(name).unwrap_or_default().lines().filter_map(row).collect()
    }

    /// Replaces a room's line in such a list, or removes it.
    pub(crate) fn set_row(self, name: &str, room: RoomCode, text: Option<&str>) -> bool {
        let others = self.rows(name).into_iter().filter(|row| row.0 != room);
        let rows = text.map(|text| (room, text.into())).into_iter().chain(others).take(MAX_ROOMS);
        self.set(name, &rows.map(|(code, text)| format!("{code} {text}\n")).collect::<String>())
    }

    fn storage(self) -> Option<Storage> {
        match self {
            Self::Tab => window().session_storage().ok()?,
            Self::Browser => window().local_storage().ok()?,
        }
    }
}

fn key(name: &str) -> String {
    format!("stringphone.{name}")
}

/// Asks the browser not to clear this site's data by itself, since that holds the player's seats and games.
pub fn ask_to_keep() {
    static HAS_ASKED: AtomicBool = AtomicBool::new(false);
    let navigator = window().navigator();
    if !HAS_ASKED.swap(true, Relaxed) && Reflect::has(&navigator, &"storage".into()) == Ok(true) {
        let _ = navigator.storage().persist();
    }
}
