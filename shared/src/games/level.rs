//! The strength of a computer player.

use serde::{Deserialize, Serialize};

/// How well a computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// Often errs.
    Easy,
    /// Makes a fair opponent.
    #[default]
    Medium,
    /// Plays as well as a search of about a second allows.
    Hard,
}
