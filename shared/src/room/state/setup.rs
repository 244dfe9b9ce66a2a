//! What is chosen before a match.

use serde::{Deserialize, Serialize};

use crate::games::Options;
use crate::room::wire::json::{first_version, is_default, is_first_version};
use crate::room::wire::terms::TimeControl;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// The game's id, in its proper spelling.
    pub game: String,
    /// The most who can play.
    pub seats: u8,
    pub clock: Option<TimeControl>,
    /// The values of the game's options.
    #[serde(default, skip_serializing_if = "is_default")]
    pub options: Options,
    /// The version of the game's rules.
    #[serde(default = "first_version", skip_serializing_if = "is_first_version")]
    pub version: u32,
    /// Nobody has said how many will play, so a full table is no reason to start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_open_ended: bool,
}

impl Setup {
    /// A setup with no options, under the first version of the rules.
    pub fn plain(game: &str, seats: u8, clock: Option<TimeControl>) -> Self {
        Self {
            game: game.into(),
            seats,
            clock,
            options: Options::default(),
            version: 1,
            is_open_ended: false,
        }
    }

    /// A party goes on with whoever is there, whereas a pair waits for each other.
    pub fn is_party(&self) -> bool {
        self.seats > 2
    }
}
