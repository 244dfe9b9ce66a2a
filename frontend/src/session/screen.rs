//! What the browser keeps as a shared screen. It is apart from the browser's seat, which may be in the same room.

use stringphone_shared::room::{RoomCode, Token, Visit};

use crate::browser::history;
use crate::browser::route::Route;
use crate::browser::storage::Scope;

const KEY: &str = "2.screen";

/// A screen whose tab was closed comes back as itself, so that a locked room lets it in.
pub fn way_into(room: RoomCode) -> Visit {
    let token =
        |scope: Scope| scope.rows(KEY).into_iter().find(|row| row.0 == room)?.1.parse().ok();
    match (token(Scope::Tab), token(Scope::Browser)) {
        (Some(token), _) => Visit::Resume(room, token),
        (None, Some(token)) => Visit::ResumeIfAway(room, token),
        (None, None) => Visit::Join(room),
    }
}

pub fn keep(room: RoomCode, token: &Token) {
    for scope in [Scope::Tab, Scope::Browser] {
        scope.set_row(KEY, room, Some(token.as_str()));
    }
    history::replace(&Route::Tv(room.to_string()).query());
}
