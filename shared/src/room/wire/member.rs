//! The people and computers in a room.

use serde::{Deserialize, Serialize};

use super::json::is_default;
use crate::games::Level;

/// Names a member within a room, for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(pub u32);

/// Someone who has joined a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Unique in the room.
    pub id: MemberId,
    /// The host adds a number to a name that looks like another member's.
    pub name: String,
    /// Whether they have a link now.
    pub present: bool,
    /// Whether they have kept the others waiting for too long: by staying away, by not moving, or by
    /// not agreeing to the next match.
    pub overdue: bool,
    /// The milliseconds until they are overdue, while the others wait for them to return or to agree.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overdue_in: Option<u32>,
    /// How well the member plays, if it is a computer.
    pub computer: Option<Level>,
    /// Matches won in this room.
    pub wins: u32,
    /// Points for places in this room: up to 10 a match, by the share of the opponents beaten.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: u32,
    /// Whether the member is a shared screen, which only watches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub screen: bool,
}

/// A newcomer who waits for the opener to let them in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Knock {
    /// Names them to [`Admit`](crate::room::Command::Admit) and [`Refuse`](crate::room::Command::Refuse).
    pub id: u32,
    /// What they would be called.
    pub name: String,
    /// Whether the newcomer is a shared screen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub screen: bool,
}
