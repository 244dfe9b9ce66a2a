//! What a member can do in a room.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::json::Fields;
use super::refusal::{Reason, Refusal};
use super::snapshot::MemberId;
use super::text::{clean_chat, clean_name};
use crate::games::{Level, Seat};

/// No game has a longer move, in bytes.
pub const MAX_MOVE: usize = 16;

/// Something that a member asks for. The host accepts or refuses it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Deed {
    /// Make a move.
    Move {
        /// In the game's notation.
        #[serde(rename = "move")]
        text: String,
    },
    /// Give up the match.
    Resign,
    /// Ask for another match, which starts once every player has.
    Rematch,
    /// For the opener: start a match with those who are here.
    Start,
    /// For the opener: bring in a computer player.
    AddComputer {
        /// Tick games have one level.
        level: Level,
    },
    /// For the opener: send someone out. A turn match that they play in is void.
    Remove {
        /// A person or a computer.
        member: MemberId,
    },
    /// For the opener: give the seat of a player who is away to a spectator.
    GiveSeat {
        /// The absent player's.
        seat: Seat,
        /// The spectator.
        member: MemberId,
    },
    /// Win a match whose other player is [overdue](crate::room::Member::overdue).
    Claim,
    /// Say something to the room.
    Say {
        /// At most [`MAX_CHAT`](crate::room::MAX_CHAT) characters.
        text: String,
    },
    /// Take a new name.
    Rename {
        /// At most [`MAX_NAME`](crate::room::MAX_NAME) characters.
        name: String,
    },
}

impl Deed {
    pub(crate) fn read(fields: &Fields) -> serde_json::Result<Self> {
        Ok(match fields.kind() {
            "move" => Self::Move { text: fields.get("move")? },
            "resign" => Self::Resign,
            "rematch" => Self::Rematch,
            "start" => Self::Start,
            "add_computer" => {
                Self::AddComputer { level: fields.get::<Option<_>>("level")?.unwrap_or_default() }
            }
            "remove" => Self::Remove { member: fields.get("member")? },
            "give_seat" => {
                Self::GiveSeat { seat: fields.get("seat")?, member: fields.get("member")? }
            }
            "claim" => Self::Claim,
            "say" => Self::Say { text: fields.get("text")? },
            "rename" => Self::Rename { name: fields.get("name")? },
            _ => return Err(fields.unknown()),
        })
    }

    /// The deed with its text as a host would keep it.
    pub(crate) fn cleaned(self) -> Result<Self, Refusal> {
        Ok(match self {
            Self::Move { text } if text.trim().len() > MAX_MOVE => {
                return Err(Reason::IllegalMove.because("That is too long to be a move."));
            }
            Self::Move { text } => Self::Move { text: text.trim().into() },
            Self::Say { text } => Self::Say { text: clean_chat(&text)? },
            Self::Rename { name } => Self::Rename { name: clean_name(&name)? },
            other => other,
        })
    }

    /// Whether it is void once another match has begun.
    pub(crate) fn is_for_one_match(&self) -> bool {
        !matches!(
            self,
            Self::Say { .. } | Self::Rename { .. } | Self::Remove { .. } | Self::AddComputer { .. }
        )
    }
}

impl<'de> Deserialize<'de> for Deed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(&Fields(Value::deserialize(deserializer)?)).map_err(serde::de::Error::custom)
    }
}
