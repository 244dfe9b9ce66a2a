//! What a host's operator may know of a room.

use serde::Serialize;

use crate::room::wire::code::RoomCode;
use crate::room::wire::outcome::Status;

/// A room at a glance.
#[derive(Serialize)]
#[allow(missing_docs)]
pub struct Summary {
    pub room: RoomCode,
    pub game: String,
    pub status: Status,
    #[serde(rename = "closed")]
    pub is_closed: bool,
    pub names: Vec<String>,
    /// How many of them have a link now.
    pub present: usize,
}
