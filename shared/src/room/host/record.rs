//! What a host writes down. Stores keep these, so their JSON must stay readable for good.

use serde::{Deserialize, Serialize};

use crate::games::Seat;
use crate::room::wire::json::is_default;
use crate::room::{Command, Ending, MemberId, RoomCode};

/// One step in a room's history. A room can be rebuilt from its records.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The room that it belongs to.
    pub room: RoomCode,
    /// Counts the room's records from 1.
    pub number: u32,
    pub(super) fact: Fact,
}

impl Record {
    /// What happened, as JSON, for a store that keeps the room and the number apart.
    pub fn text(&self) -> String {
        serde_json::to_string(&self.fact).expect("every fact is JSON")
    }

    /// The record whose [`text`](Self::text) this is.
    pub fn from_text(room: RoomCode, number: u32, text: &str) -> serde_json::Result<Self> {
        Ok(Self { room, number, fact: serde_json::from_str(text)? })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Fact {
    Opened {
        game: String,
        seats: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        quick: bool,
    },
    Joined {
        name: String,
        token_hash: String,
    },
    /// An absent spectator made way for a newcomer.
    Dropped {
        member: MemberId,
    },
    Seated {
        member: MemberId,
    },
    /// The awaited match began, or the next one did.
    Started {
        players: Vec<MemberId>,
    },
    /// A tick game came to its end.
    Ended {
        winners: Vec<Seat>,
    },
    /// `id` is that of the command, which must not be applied again.
    Did {
        member: MemberId,
        id: Option<u32>,
        #[serde(rename = "deed")]
        command: Command,
        /// The milliseconds that the running clock had used when it came.
        #[serde(default, skip_serializing_if = "is_default")]
        spent: u32,
    },
    /// Chance was drawn from this seed, in hex.
    Dealt {
        seed: String,
    },
    /// A player ran out of time, or stayed away.
    Forfeited {
        seat: Seat,
        ending: Ending,
    },
}
