//! The strength of a computer player.

use serde::{Deserialize, Serialize};

/// How well a computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// It often errs.
    Easy,
    /// It is a fair opponent.
    #[default]
    Medium,
    /// It plays as well as it can in about a second.
    Hard,
}
