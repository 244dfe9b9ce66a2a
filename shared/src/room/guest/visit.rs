//! The ways into a room.

use crate::games::Options;
use crate::room::wire::code::{RoomCode, Token};
use crate::room::wire::messages::{Entry, ToHost};
use crate::room::wire::terms::TimeControl;

/// How a guest comes into a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Visit {
    /// Open a new room.
    Open {
        /// The game's id.
        game: String,
        /// The match starts once so many are seated. By default, the most that the game allows;
        /// the opener can [`Start`](crate::room::Command::Start) with fewer.
        seats: Option<u8>,
    },
    /// Play this game against a stranger who wants it too, waiting for one if need be. While it
    /// waits, the guest may be moved to a room with another code.
    Quick(String),
    /// Come as a new member: a player if a seat is free, else a spectator.
    Join(RoomCode),
    /// Return as the member that the token holds, displacing any link that it has.
    Resume(RoomCode, Token),
    /// Return as the member that the token holds, but be refused with [`Reason::InUse`](crate::room::Reason::InUse) if
    /// the member has a link.
    ResumeIfAway(RoomCode, Token),
}

/// Who a guest is, whichever way it comes in.
#[derive(Clone, Debug, Default)]
pub struct Entrant {
    /// Without a name, the host makes one up.
    pub name: Option<String>,
    /// A random value that all guests on one device share. A quick match never pairs two of them.
    pub device: Option<Token>,
    /// The game's options, for a room that the guest [opens](Visit::Open).
    pub options: Options,
    /// The time control, for a room that the guest opens.
    pub clock: Option<TimeControl>,
    /// Whether the guest is a shared screen, which takes no seat and only watches.
    pub is_screen: bool,
    /// Whether it [resumes](Visit::Resume) only to fetch one snapshot, while its member stays away.
    pub only_peeks: bool,
    /// The commands that an earlier guest of the same member [saved](super::Guest::save_pending). Each is still
    /// applied at most once.
    pub pending: String,
}

impl Entrant {
    /// A person who has chosen this name, or none.
    pub fn named(name: Option<String>) -> Self {
        Self { name, ..Self::default() }
    }
}

impl Visit {
    /// The room's code, unless the host is yet to choose it.
    pub fn room(&self) -> Option<RoomCode> {
        match self {
            Self::Open { .. } | Self::Quick(_) => None,
            Self::Join(room) | Self::Resume(room, _) | Self::ResumeIfAway(room, _) => Some(*room),
        }
    }

    /// The first message on a link. `entry` holds what is the same for every way in.
    pub(super) fn message(&self, entry: Entry) -> ToHost {
        let in_room =
            |room: &RoomCode, entry| Box::new(Entry { room: Some(room.to_string()), ..entry });
        match self {
            Self::Open { game, seats } => {
                ToHost::Open(Box::new(Entry { game: Some(game.clone()), seats: *seats, ..entry }))
            }
            Self::Quick(game) => {
                ToHost::Open(Box::new(Entry { game: Some(game.clone()), quick: true, ..entry }))
            }
            Self::Join(room) => ToHost::Join(in_room(room, entry)),
            Self::Resume(room, _) => ToHost::Resume(in_room(room, entry)),
            Self::ResumeIfAway(room, _) => {
                ToHost::Resume(in_room(room, Entry { polite: true, ..entry }))
            }
        }
    }
}
