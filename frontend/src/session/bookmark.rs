//! Keeps the way back into a room up to date: the seat's token, the commands that await their
//! verdicts, the tab's address, and the row on the home page.

use stringphone_shared::room::{Entrant, Guest, Reason, RoomCode, Snapshot, Token, Visit};

use super::recent::{self, Recent};
use super::{screen, seat};
use crate::browser::history;
use crate::browser::route::Route;

const NOT_KEPT: &str = "This browser blocks site data. Keep this tab open, or you lose your seat.";

pub struct Bookmark {
    /// The room whose token has been stored, once the host has let the guest in.
    kept: Option<RoomCode>,
    pub is_screen: bool,
    /// The pending commands as they were last stored.
    pending: String,
}

impl Bookmark {
    /// Also gives the entrant what the browser has kept for this visit.
    pub fn open(visit: &Visit, entrant: &mut Entrant) -> Self {
        match visit {
            Visit::Quick(_) => entrant.device = seat::device(),
            Visit::Resume(_, token) | Visit::ResumeIfAway(_, token) => {
                entrant.pending = seat::pending(token)
            }
            Visit::Open { .. } | Visit::Join(_) => {}
        }
        Self { kept: None, is_screen: entrant.is_screen, pending: entrant.pending.clone() }
    }

    /// Gives a warning if the seat cannot be kept.
    pub fn remember(&mut self, snapshot: &Snapshot, token: &Token) -> Option<String> {
        let room = snapshot.room;
        // A quick match may move its guest to another room.
        let before = self.kept.replace(room);
        let (is_new, left) = (before != Some(room), before.filter(|&old| old != room));
        if self.is_screen {
            if is_new {
                screen::keep(room, token);
            }
            return None;
        }
        Recent::of(query_of(room), snapshot).store();
        left.iter().for_each(|&old| recent::forget(&query_of(old)));
        if !is_new {
            return None;
        }
        history::replace(&query_of(room));
        (!seat::keep(room, token)).then(|| NOT_KEPT.into())
    }

    /// Forgets what the host's refusal has made void.
    pub fn forget(&self, room: RoomCode, token: &Token, reason: Reason) {
        if self.is_screen {
            return;
        }
        if matches!(reason, Reason::UnknownRoom | Reason::UnknownToken | Reason::Removed) {
            recent::forget(&query_of(room));
            seat::set_pending(token, "");
        }
        if reason == Reason::UnknownToken {
            seat::forget(room, token);
        }
    }

    pub fn store_pending(&mut self, guest: &Guest) {
        let pending = guest.save_pending();
        if pending != self.pending {
            seat::set_pending(guest.token(), &pending);
            self.pending = pending;
        }
    }
}

pub fn query_of(room: RoomCode) -> String {
    Route::Room(room.to_string()).query()
}
