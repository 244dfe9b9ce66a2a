//! What the browser remembers. Every key starts with the format's version; `docs/architecture.md`
//! lists them.
//!
//! Storage may be blocked or full. Then nothing is remembered, and play goes on.

use stringphone_shared::room::{RoomCode, Token};
use web_sys::Storage;

use super::window;

/// Rooms whose tokens the browser keeps. The oldest is forgotten first.
const MAX_ROOMS: usize = 100;

#[derive(Clone, Copy)]
pub enum Scope {
    /// Survives a reload, and Back and Forward.
    Tab,
    /// Shared by all tabs, and survives closing them.
    Browser,
}

impl Scope {
    pub fn get(self, name: &str) -> Option<String> {
        self.storage()?.get_item(&key(name)).ok()?
    }

    pub fn set(self, name: &str, value: &str) {
        if let Some(storage) = self.storage() {
            let _ = storage.set_item(&key(name), value);
        }
    }

    pub fn token(self, room: RoomCode) -> Option<Token> {
        self.get("seats")?
            .lines()
            .find_map(|line| line.strip_prefix(&room.to_string())?.parse().ok())
    }

    /// Keeps a token for a room, or forgets the one that was kept.
    pub fn set_token(self, room: RoomCode, token: Option<&Token>) {
        let (old, room) = (self.get("seats").unwrap_or_default(), room.to_string());
        let new = token.map(|token| format!("{room} {}", token.as_str()));
        let others = old.lines().filter(|line| !line.starts_with(&room));
        self.set(
            "seats",
            &new.as_deref()
                .into_iter()
                .chain(others)
                .take(MAX_ROOMS)
                .collect::<Vec<_>>()
                .join("\n"),
        );
    }

    fn storage(self) -> Option<Storage> {
        match self {
            Self::Tab => window().session_storage().ok()?,
            Self::Browser => window().local_storage().ok()?,
        }
    }
}

fn key(name: &str) -> String {
    format!("stringphone.1.{name}")
}
