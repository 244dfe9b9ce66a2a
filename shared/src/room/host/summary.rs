//! What a host's operator may know of a room.

use serde::Serialize;

use crate::room::wire::code::RoomCode;
use crate::room::wire::outcome::Status;

/// A room at a glance.
#[derive(Serialize)]
pub struct Summary {
    /// The room's code.
    pub room: RoomCode,
    /// The id of its present game.
    pub game: String,
    /// The stage of its present match.
    pub status: Status,
    /// Whether the operator has closed it.
    #[serde(rename = "closed")]
    pub is_closed: bool,
    /// The names of its members.
    pub names: Vec<String>,
    /// How many members have a link now.
    pub present: usize,
}
