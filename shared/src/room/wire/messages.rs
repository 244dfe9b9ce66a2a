//! The messages of each direction, as JSON objects told apart by `type`.

use serde::{Deserialize, Serialize};

use super::code::{RoomCode, Token};
use super::refusal::Refusal;
use super::snapshot::{ChatLine, Snapshot};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToHost {
    Open(Entry),
    Join(Entry),
    Resume(Entry),
    Move {
        id: Option<u32>,
        #[serde(rename = "match")]
        number: u32,
        ply: u32,
        #[serde(rename = "move")]
        text: String,
    },
    Resign {
        id: Option<u32>,
        #[serde(rename = "match")]
        number: u32,
    },
    Rematch {
        id: Option<u32>,
        #[serde(rename = "match")]
        number: u32,
    },
    Say {
        id: Option<u32>,
        text: String,
    },
    Rename {
        id: Option<u32>,
        name: String,
    },
    /// The move that the player is considering, such as Connect4's arrow.
    Point {
        at: String,
    },
}

/// What a guest says on entering a room. Which fields matter depends on the way in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<u8>,
    /// As typed, so that a slip draws a refusal in plain words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// A guest that brings its own can repeat a `join` whose answer was lost, and get one seat.
    pub token: Option<Token>,
    /// Be refused sooner than displace the member's other link.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub polite: bool,
    /// The games whose rules the guest has. For any other it is served thin.
    pub rules: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToGuest {
    /// The answer to an entry. A snapshot follows.
    Welcome {
        room: RoomCode,
        token: Token,
        next_id: u32,
        chat: Vec<ChatLine>,
    },
    Snapshot(Box<Snapshot>),
    /// Stands in for a snapshot when the guest has the rules.
    Moved {
        #[serde(rename = "match")]
        number: u32,
        ply: u32,
        #[serde(rename = "move")]
        text: String,
    },
    Said(ChatLine),
    /// What each seat points at.
    Pointers {
        at: Vec<Option<String>>,
    },
    Accepted {
        id: Option<u32>,
    },
    Refused {
        id: Option<u32>,
        error: Refusal,
    },
    /// The guest was not let in, or is in no longer.
    Shut {
        error: Refusal,
    },
}

impl ToHost {
    /// The id of a command that has one.
    pub fn id(&self) -> Option<u32> {
        match self {
            Self::Move { id, .. }
            | Self::Resign { id, .. }
            | Self::Rematch { id, .. }
            | Self::Say { id, .. }
            | Self::Rename { id, .. } => *id,
            Self::Open(_) | Self::Join(_) | Self::Resume(_) | Self::Point { .. } => None,
        }
    }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(message).expect("every message is JSON")
}
