//! What players can agree on beside the rules: clocks, draws and takebacks.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::refusal::{Reason, Refusal};
use crate::games::Seat;

const DAY: u32 = 24 * 3600;
const MAX_DAYS: u32 = 14;

/// How much time each seat has. It is written `5+3`: minutes, and seconds added for each move. A slow game's is written `3d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    /// Each player's seconds at the start: at most three hours, or else whole days, which hold for each move.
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
    /// The clock of a slow game, with so many days for each move.
    pub const fn of_days(days: u32) -> Self {
        Self { seconds: days.saturating_mul(DAY), increment: 0 }
    }

    /// The days for each move, if this is a slow game's clock.
    pub fn days(self) -> Option<u32> {
        Some(self.seconds / DAY).filter(|&days| days > 0 && self == Self::of_days(days))
    }

    pub(crate) fn checked(self) -> Result<Self, Refusal> {
        let fits = ((1..=3 * 3600).contains(&self.seconds) && self.increment <= 180)
            || self.days().is_some_and(|days| days <= MAX_DAYS);
        if fits { Ok(self) } else { Err(bad_clock()) }
    }
}

fn bad_clock() -> Refusal {
    Reason::Malformed.because("A clock is minutes+seconds, such as 5+3, and at most 180+180. A slow game has from 1d to 14d for each move.")
}

impl FromStr for TimeControl {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let (minutes, increment) = typed.split_once('+').unwrap_or((typed, "0"));
        let number =
            |text: &str| text.trim().parse::<u16>().map(u32::from).map_err(|_| bad_clock());
        match typed.to_ascii_lowercase().split_once('d') {
            Some((days, "" | "ay" | "ays")) => Self::of_days(number(days)?),
            _ => Self { seconds: 60 * number(minutes)?, increment: number(increment)? },
        }
        .checked()
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.days() {
            Some(1) => f.write_str("1 day"),
            Some(days) => write!(f, "{days} days"),
            None => write!(f, "{}+{}", self.seconds.div_ceil(60), self.increment),
        }
    }
}
