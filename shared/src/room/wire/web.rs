//! The messages of a web game's match: its log of updates, and its casts, which are never stored.

use base64::prelude::*;
use serde::{Deserialize, Serialize};

use super::json::is_default;
use super::member::MemberId;
use super::refusal::Refusal;

/// The most bytes in one update, in one batch of updates, and in one cast.
pub const MAX_UPDATE: usize = 128_000;
/// The most bytes in one match's log.
pub const MAX_LOG: u32 = 16_000_000;
/// A batch is sent in pieces of so many bytes, which fit a message however they are escaped.
pub const MAX_APPEND: usize = 16_000;
/// A cast is sent in parts of so many bytes, which fit a datagram as base64.
pub const MAX_CAST_PART: usize = 720;
/// A host's page holds less than half as much text.
const MAX_UNPACKED: usize = 1 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub struct Web<T> {
    #[serde(rename = "match")]
    pub number: u32,
    #[serde(flatten)]
    pub message: T,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum WebToHost {
    Append(Append),
    Read(Read),
    Cast(Cast),
    Pad(PadState),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum WebToGuest {
    /// The answer to an [`Append`]. After its last piece, that is once the batch is stored.
    Appended {
        writer: u32,
        #[serde(skip_serializing_if = "is_default")]
        error: Option<Refusal>,
    },
    Log(Stretch),
    Cast {
        from: MemberId,
        #[serde(flatten)]
        cast: Cast,
    },
    Pad {
        from: MemberId,
        #[serde(flatten)]
        state: PadState,
    },
}

/// A piece of a batch, which has an update on each line.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Append {
    /// A random number. Each writer counts its own updates from 1, so that a repeat is known.
    pub writer: u32,
    /// The writer's count for the batch's first update.
    pub first: u32,
    /// How many bytes of the batch came before this piece.
    pub offset: usize,
    pub text: String,
    #[serde(skip_serializing_if = "is_default")]
    pub more: bool,
    #[serde(flatten)]
    pub notes: Notes,
}

/// What a game has for the room to show. A note that is left out stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    /// What has just happened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub info: Option<String>,
    /// How the match stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
}

impl Notes {
    pub(crate) fn update(&mut self, newer: Self) {
        self.info = newer.info.or(self.info.take());
        self.summary = newer.summary.or(self.summary.take());
    }
}

/// Asks for the updates after a serial. It gets one answer, so a slow guest is never sent more than it takes.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Read {
    pub id: u32,
    pub after: u32,
    /// If there is no such update yet, the answer comes once there is.
    #[serde(skip_serializing_if = "is_default")]
    pub wait: bool,
    /// Asks for the rest of the last answer instead.
    #[serde(skip_serializing_if = "is_default")]
    pub more: bool,
}

/// Some updates in a row. They may begin before the one that was asked for.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stretch {
    pub id: u32,
    /// The serial of the first update here.
    pub first: u32,
    /// The serial of the log's newest update.
    pub last: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub updates: Vec<String>,
    /// In place of `updates`: [`pack`]ed pages, with spaces between them.
    #[serde(skip_serializing_if = "is_default")]
    pub packed: String,
    #[serde(skip_serializing_if = "is_default")]
    pub more: bool,
}

/// One part of some bytes that go to the other members as datagrams.
#[derive(Debug, Serialize, Deserialize)]
pub struct Cast {
    pub id: u32,
    pub part: u8,
    pub parts: u8,
    /// The bytes, in base64.
    pub data: String,
}

/// All that has been done on a couch game's controller, so that any one message makes up for those that were lost.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PadState {
    /// A random number, which is new whenever the counts begin again.
    pub id: u32,
    /// Counts the messages.
    pub count: u32,
    /// How often each control has gone down or up, so an odd one is down. A click and a restart follow the nine buttons.
    pub edges: [u16; 11],
    /// How far the touchpad has been stroked in all, to the right and downwards.
    pub stroke: [i32; 2],
}

/// A link carries 17 KB a round trip, so a long log would take too long as it is.
pub fn pack(updates: &[String]) -> String {
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec(updates.join("\n").as_bytes(), 2))
}

pub fn unpack(page: &str) -> Option<Vec<String>> {
    let deflated = BASE64_STANDARD.decode(page).ok()?;
    let text = miniz_oxide::inflate::decompress_to_vec_with_limit(&deflated, MAX_UNPACKED).ok()?;
    Some(str::from_utf8(&text).ok()?.split('\n').map(String::from).collect())
}
