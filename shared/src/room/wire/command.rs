//! What a member can do in a room.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::json::Fields;
use super::refusal::{Reason, Refusal};
use super::snapshot::MemberId;
use super::terms::{Proposal, TimeControl};
use super::text::{clean_chat, clean_name};
use crate::games::{Level, Seat};

/// No game has a longer move, in bytes.
pub const MAX_MOVE: usize = 16;

/// Something that a member asks for. The host accepts or refuses it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Make a move.
    Move {
        /// In the game's notation.
        #[serde(rename = "move")]
        text: String,
    },
    /// Give up the match. With more than two players, a computer takes the seat.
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
    /// Win a match whose other player is [overdue](crate::room::Member::overdue). With more than
    /// two players, computers take the overdue seats.
    Claim,
    /// Propose something to the other player, in a game for two without secrets.
    Offer {
        /// A draw or a takeback.
        what: Proposal,
    },
    /// Agree to the other player's offer.
    Accept {
        /// What was offered, lest another offer has replaced it.
        what: Proposal,
    },
    /// Turn an offer down, or withdraw one's own.
    Decline,
    /// For the opener, unless a match has got under way: choose the game and its clock.
    SetUp {
        /// The game's id.
        game: String,
        /// By default, as before if the game is, and else the most that the game allows.
        seats: Option<u8>,
        /// Only turn games have one.
        clock: Option<TimeControl>,
    },
    /// For a spectator: ask for a seat in the next match, or stop asking.
    Queue {
        /// True to ask for a seat, false to withdraw.
        wanted: bool,
    },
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

impl Command {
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
            "offer" => Self::Offer { what: fields.get("what")? },
            "accept" => Self::Accept { what: fields.get("what")? },
            "decline" => Self::Decline,
            "set_up" => Self::SetUp {
                game: fields.get("game")?,
                seats: fields.get("seats")?,
                clock: fields.get("clock")?,
            },
            "queue" => Self::Queue { wanted: fields.0["wanted"] != false },
            "say" => Self::Say { text: fields.get("text")? },
            "rename" => Self::Rename { name: fields.get("name")? },
            _ => return Err(fields.unknown()),
        })
    }

    /// The command with its text as a host would keep it.
    pub(crate) fn cleaned(self) -> Result<Self, Refusal> {
        Ok(match self {
            Self::Move { text } if text.trim().len() > MAX_MOVE => {
                return Err(Reason::IllegalMove.because("That is too long to be a move."));
            }
            Self::Move { text } => Self::Move { text: text.trim().into() },
            Self::Say { text } => Self::Say { text: clean_chat(&text)? },
            Self::Rename { name } => Self::Rename { name: clean_name(&name)? },
            Self::SetUp { game, .. } if game.len() > MAX_MOVE * 4 => {
                return Err(Reason::UnknownGame.because("There is no such game here."));
            }
            other => other,
        })
    }

    /// Whether it is void once another match has begun.
    pub(crate) fn is_for_one_match(&self) -> bool {
        !matches!(
            self,
            Self::Say { .. }
                | Self::Rename { .. }
                | Self::Remove { .. }
                | Self::AddComputer { .. }
                | Self::Queue { .. }
        )
    }
}

impl<'de> Deserialize<'de> for Command {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(&Fields(Value::deserialize(deserializer)?)).map_err(serde::de::Error::custom)
    }
}
