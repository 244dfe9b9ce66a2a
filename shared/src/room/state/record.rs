//! What a host hands to its store.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::event::Event;
use super::room::Room;
use crate::room::wire::code::RoomCode;

const CHECKPOINT: &str = "checkpoint";
const EVENTS: &str = "events";
const PAGE: &str = "page";
/// A checkpoint ends like this while its room has a log.
const KEEPS_PAGES: &str = r#","pages":true}"#;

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
    Page(Page),
    Format1(Value),
}

/// A stretch of a web game's log, packed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Page {
    /// The serial of its first update.
    pub first: u32,
    pub packed: String,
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

    /// Whether it holds the whole room. Once it is stored, a store should delete the room's earlier records,
    /// except for its [pages](Self::is_page) if it [keeps those](Self::keeps_pages).
    pub fn is_checkpoint(&self) -> bool {
        self.starts_with(CHECKPOINT)
    }

    /// Whether it holds a stretch of a web game's log.
    pub fn is_page(&self) -> bool {
        self.starts_with(PAGE)
    }

    /// Whether it is a checkpoint that needs the pages before it.
    pub fn keeps_pages(&self) -> bool {
        self.text.ends_with(KEEPS_PAGES)
    }

    pub(crate) fn of_page(room: RoomCode, number: u32, page: &Page) -> Self {
        Self::of(room, number, PAGE, page)
    }

    pub(crate) fn of_checkpoint(room: RoomCode, number: u32, state: &Room) -> Self {
        let mut record = Self::of(room, number, CHECKPOINT, state);
        if state.table.web.last > 0 {
            record.text.replace_range(record.text.len() - 1.., KEEPS_PAGES);
        }
        record
    }

    pub(crate) fn of_events(room: RoomCode, number: u32, events: &[Event]) -> Self {
        Self::of(room, number, EVENTS, events)
    }

    pub(crate) fn size(&self) -> usize {
        self.text.len()
    }

    pub(crate) fn content(&self) -> Option<Content> {
        let json: Value = serde_json::from_slice(self.text.as_bytes()).ok()?;
        Some(match (json.get(CHECKPOINT), json.get(EVENTS)) {
            (Some(state), _) => Content::Checkpoint(Box::new(Room::deserialize(state).ok()?)),
            (None, Some(events)) => Content::Events(Deserialize::deserialize(events).ok()?),
            (None, None) if self.is_page() => Content::Page(Page::deserialize(&json[PAGE]).ok()?),
            (None, None) => Content::Format1(json),
        })
    }

    fn starts_with(&self, key: &str) -> bool {
        self.text.strip_prefix("{\"").is_some_and(|rest| rest.starts_with(key))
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
