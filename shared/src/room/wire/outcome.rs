//! How far a match has come, how it ended, and what a room keeps of it.

use serde::{Deserialize, Serialize};

use super::json::{first_version, is_default, is_first_version};
use super::member::MemberId;
use super::terms::TimeControl;
use crate::games::{Options, Seat, Standings};

/// The stages of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Seats are still empty.
    Waiting,
    /// Under way.
    Playing,
    /// Finished.
    Over,
}

/// The ways in which a match ends early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The loser gave up.
    Resigned,
    /// A player stayed away or did not move, and the other claimed the match.
    Abandoned,
    /// A player's clock ran out. It is a draw if the rules left the other no way to win.
    OutOfTime,
    /// The players agreed to a draw.
    Agreed,
    /// The match is drawn, having reached the most moves that a match can hold.
    TooLong,
    /// The match does not count, and nobody scores.
    CalledOff,
    /// The game's code failed. Nobody scores.
    Fault,
    /// The host no longer has the rules under which the match began. Nobody scores.
    RulesChanged,
    /// The players' copies of a web game reported different results. Nobody scores.
    Disputed,
    /// The room's opener removed the player. It is only the cause of a [`Handover`].
    Removed,
    /// A record stops before the end, and gives no result.
    Unfinished,
    /// A way from a later version.
    #[serde(other)]
    Other,
}

impl Ending {
    /// Whether the match has a result.
    pub fn counts(self) -> bool {
        !matches!(
            self,
            Self::CalledOff | Self::Fault | Self::RulesChanged | Self::Disputed | Self::Unfinished
        )
    }
}

/// A seat that passed from one member to another in the middle of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Handover {
    /// The seat that changed hands.
    pub seat: Seat,
    /// How many moves had been made by then.
    pub ply: u32,
    /// Who had the seat until then.
    pub member: MemberId,
    /// Their name at the time.
    pub name: String,
    /// Why they lost the seat.
    pub cause: Ending,
}

/// A finished match. It never changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PastMatch {
    /// Its number among the room's matches.
    pub number: u32,
    /// The game's id.
    pub game: String,
    /// The version of the game's rules.
    #[serde(default = "first_version", skip_serializing_if = "is_first_version")]
    pub version: u32,
    /// The values of the game's options.
    #[serde(default, skip_serializing_if = "is_default")]
    pub options: Options,
    /// The time control, if it was timed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clock: Option<TimeControl>,
    /// When it began, in seconds after 1970.
    #[serde(default, skip_serializing_if = "is_default")]
    pub date: Option<u32>,
    /// The name of each seat's player at the end.
    pub names: Vec<String>,
    /// The seats that won. There are none in a draw, or in a match that was called off.
    pub winners: Vec<Seat>,
    /// The result in full, where there is more to say than who won.
    #[serde(default, skip_serializing_if = "is_default")]
    pub standings: Option<Standings>,
    /// How the match ended, if not by the game's own rules.
    pub ending: Option<Ending>,
    /// The seats that changed hands, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub handovers: Vec<Handover>,
    /// How many moves its replay has. A tick game has no replay, nor has a match that keeps secrets.
    pub plies: u32,
    /// Whether the room keeps its [pages](crate::games::MoveGame::page).
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_pages: bool,
    /// The moves. A guest has them only for the match that it last asked for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moves: Vec<String>,
    /// The seat that made each move, which comes with the moves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub movers: Vec<Seat>,
    /// The seeds of its chance, which come with the moves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chance: Vec<String>,
}

/// One of a match's [pages](crate::games::MoveGame::page).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Page {
    /// The match's number.
    #[serde(rename = "match")]
    pub number: u32,
    /// The page's number. Page 0 is what a spectator sees.
    pub page: u32,
    /// The game's view.
    pub view: serde_json::Value,
}
