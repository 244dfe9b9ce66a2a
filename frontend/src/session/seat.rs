//! What the browser keeps of a member: their token, name and pending commands.

use stringphone_shared::room::{RoomCode, Token, Visit, clean_name};

use crate::browser::route::take_private_token;
use crate::browser::storage::Scope;
use crate::browser::{entropy, history};

/// Returns to this tab's seat, or to the browser's unless another tab is in it, or else joins.
pub fn way_into(room: RoomCode) -> Visit {
    if let Some(token) = take_private_token() {
        keep_in_tab(room, &token);
        Scope::Browser.set_token(room, Some(&token));
    }
    match (in_tab(room), Scope::Browser.token(room)) {
        (Some(token), _) => Visit::Resume(room, token),
        (None, Some(token)) => Visit::ResumeIfAway(room, token),
        (None, None) => Visit::Join(room),
    }
}

/// The history's copy is for a browser that blocks storage.
pub fn keep_in_tab(room: RoomCode, token: &Token) {
    Scope::Tab.set_token(room, Some(token));
    history::set_note(&format!("{room} {}", token.as_str()));
}

/// Says whether the seat will outlast this tab.
pub fn keep(room: RoomCode, token: &Token) -> bool {
    keep_in_tab(room, token);
    Scope::Browser.token(room).is_some() || Scope::Browser.set_token(room, Some(token))
}

pub fn forget(room: RoomCode, token: &Token) {
    history::set_note("");
    for scope in [Scope::Tab, Scope::Browser] {
        if scope.token(room).as_ref() == Some(token) {
            scope.set_token(room, None);
        }
    }
}

pub fn pending(token: &Token) -> String {
    Scope::Browser.get(&pending_key(token)).unwrap_or_default()
}

pub fn set_pending(token: &Token, saved: &str) {
    match saved.is_empty() {
        true => Scope::Browser.remove(&pending_key(token)),
        false => _ = Scope::Browser.set(&pending_key(token), saved),
    }
}

pub fn name() -> Option<String> {
    clean_name(&Scope::Browser.get("1.name")?).ok()
}

pub fn set_name(name: &str) {
    Scope::Browser.set("1.name", name);
}

/// All tabs share this random value, so that a quick match does not pair them with each other.
pub fn device() -> Option<Token> {
    if Scope::Browser.get("2.device").is_none() {
        let mut random = entropy();
        Scope::Browser.set("2.device", &format!("{:016x}{:016x}", random.draw(), random.draw()));
    }
    Scope::Browser.get("2.device")?.parse().ok()
}

fn in_tab(room: RoomCode) -> Option<Token> {
    Scope::Tab
        .token(room)
        .or_else(|| history::note().strip_prefix(&format!("{room} "))?.parse().ok())
}

fn pending_key(token: &Token) -> String {
    format!("2.pending.{}", token.as_str())
}
