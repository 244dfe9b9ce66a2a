//! What a host hands to its store.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::event::Event;
use super::room::Room;
use crate::room::wire::code::RoomCode;

const CHECKPOINT: &str = "checkpoint";
const EVENTS: &str = "events";

/// One step in a room's history. A room is rebuilt from its last checkpoint and the records after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The room that the record belongs to.
    pub room: RoomCode,
    /// Counts the room's records from 1.
    pub number: u32,
    #[serde(rename = "fact", deserialize_with = "read_text")]
    text: String,
}

/// What a record's text holds.
pub enum Content {
    Checkpoint(Box<Room>),
    /// Events that happened together, and so are stored together or not at all.
    Events(Vec<Event>),
    Format1(Value),
}

impl Record {
    /// What happened, as JSON, for a store that keeps the room and the number apart.
    pub fn text(&self) -> String {
        self.text.clone()
    }

    /// The record whose [`text`](Self::text) this is.
    pub fn from_text(room: RoomCode, number: u32, text: &str) -> serde_json::Result<Self> {
        serde_json::from_str::<serde::de::IgnoredAny>(text)?;
        Ok(Self { room, number, text: text.into() })
    }

    /// Whether it holds the whole room. Once it is stored, a store should delete the room's earlier records.
    pub fn is_checkpoint(&self) -> bool {
        self.text.strip_prefix("{\"").is_some_and(|rest| rest.starts_with(CHECKPOINT))
    }

    pub(crate) fn of_checkpoint(room: RoomCode, number: u32, state: &Room) -> Self {
        Self::of(room, number, CHECKPOINT, state)
    }

    pub(crate) fn of_events(room: RoomCode, number: u32, events: &[Event]) -> Self {
        Self::of(room, number, EVENTS, events)
    }

    pub(crate) fn size(&self) -> usize {
        self.text.len()
    }

    pub(super) fn content(&self) -> Option<Content> {
        let json: Value = serde_json::from_slice(self.text.as_bytes()).ok()?;
        Some(match (json.get(CHECKPOINT), json.get(EVENTS)) {
            (Some(state), _) => Content::Checkpoint(Box::new(Room::deserialize(state).ok()?)),
            (None, Some(events)) => Content::Events(Deserialize::deserialize(events).ok()?),
            (None, None) => Content::Format1(json),
        })
    }

    fn of(room: RoomCode, number: u32, key: &str, content: &(impl Serialize + ?Sized)) -> Self {
        let json = serde_json::to_string(content).expect("a room and its events are JSON");
        Self { room, number, text: format!("{{\"{key}\":{json}}}") }
    }
}

/// A serialized record of format 1 holds its JSON as it is, and a later one holds it as a string.
fn read_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::String(text) => Ok(text),
        json => serde_json::to_string(&json).map_err(serde::de::Error::custom),
    }
}
