//! What is chosen before a match.

use serde::{Deserialize, Serialize};

use crate::room::wire::terms::TimeControl;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// The game's id, in its proper spelling.
    pub game: String,
    /// The most who can play.
    pub seats: u8,
    pub clock: Option<TimeControl>,
}

impl Setup {
    /// A party goes on with whoever is there, whereas a pair waits for each other.
    pub fn is_party(&self) -> bool {
        self.seats > 2
    }
}
