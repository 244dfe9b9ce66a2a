//! What a tab keeps as a shared screen. It is apart from the browser's seat, which may be in the same room.

use stringphone_shared::room::{RoomCode, Token, Visit};

use crate::browser::history;
use crate::browser::route::Route;
use crate::browser::storage::Scope;

const KEY: &str = "2.screen";

pub fn way_into(room: RoomCode) -> Visit {
    let token = Scope::Tab
        .rows(KEY)
        .into_iter()
        .find(|row| row.0 == room)
        .and_then(|row| row.1.parse().ok());
    token.map_or(Visit::Join(room), |token| Visit::Resume(room, token))
}

pub fn keep(room: RoomCode, token: &Token) {
    Scope::Tab.set(KEY, &format!("{room} {}", token.as_str()));
    history::replace(&Route::Tv(room.to_string()).query());
}
