//! Saying no, to programs and to people.

use serde::{Deserialize, Serialize};

/// Why something was not done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// For programs.
    pub reason: Reason,
    /// For people: what happened and what to do.
    pub message: String,
}

/// The kinds of [`Refusal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The message could not be read, or makes no sense here.
    Malformed,
    /// The peers speak different versions of the protocol.
    Version,
    /// The text is no room code.
    BadCode,
    /// No room has this code.
    UnknownRoom,
    /// The host has no such game, or not for that many seats.
    UnknownGame,
    /// The token holds no place in the room.
    UnknownToken,
    /// The member is connected already, and the newcomer asked not to displace it.
    InUse,
    /// The member has connected from elsewhere.
    Displaced,
    /// The opener sent the member out.
    Removed,
    /// Only the opener may do this, or only once someone has been away.
    NotAllowed,
    /// Messages come too fast. The same request may work later.
    TooFast,
    /// The room or the host has no space.
    Full,
    /// Too much is waiting. The same request may work later.
    Busy,
    /// A name or chat line is empty or too long.
    BadText,
    /// Only a seated player may do this.
    NotSeated,
    /// The match is not at the stage that this needs.
    WrongStage,
    /// Another seat is to move.
    NotYourTurn,
    /// The rules do not allow the move.
    IllegalMove,
    /// The command was meant for an earlier match or ply.
    Stale,
    /// A reason from a later version.
    #[serde(other)]
    Other,
}

impl Reason {
    pub(crate) fn because(self, message: impl Into<String>) -> Refusal {
        Refusal { reason: self, message: message.into() }
    }
}
