//! What players can agree on beside the rules: clocks, draws and takebacks.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::refusal::{Reason, Refusal};
use crate::games::Seat;

/// How much time each seat has. It is written `5+3`: minutes, and seconds added for each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    /// Each player's seconds at the start. At most three hours.
    pub seconds: u32,
    /// Seconds added after each move. At most 180.
    pub increment: u32,
}

/// A match's clocks, as they stood when the snapshot left the host.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Clocks {
    /// What was agreed.
    pub control: TimeControl,
    /// Each seat's milliseconds.
    pub left: Vec<u32>,
    /// Whose clock is running. None does until every seat has had a turn.
    pub running: Option<Seat>,
}

/// What one player can offer the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Proposal {
    /// End the match with no winner. It lapses when the other player moves.
    Draw,
    /// Undo the asker's last move, and any that followed. It lapses when the asker moves again.
    Takeback,
}

/// A proposal that awaits its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// What is proposed.
    pub what: Proposal,
    /// Who proposes it.
    pub by: Seat,
}

impl TimeControl {
    pub(crate) fn checked(self) -> Result<Self, Refusal> {
        let fits = (1..=3 * 3600).contains(&self.seconds) && self.increment <= 180;
        if fits { Ok(self) } else { Err(bad_clock()) }
    }
}

fn bad_clock() -> Refusal {
    Reason::Malformed.because("A clock is minutes+seconds, such as 5+3, and at most 180+180.")
}

impl FromStr for TimeControl {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let (minutes, increment) = typed.split_once('+').unwrap_or((typed, "0"));
        let number =
            |text: &str| text.trim().parse::<u16>().map(u32::from).map_err(|_| bad_clock());
        Self { seconds: 60 * number(minutes)?, increment: number(increment)? }.checked()
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.seconds.div_ceil(60), self.increment)
    }
}
