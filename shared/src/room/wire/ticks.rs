//! The two messages of a tick game. Both are unreliable, and each repeats what a lost one held.

use serde::Serialize;

use super::json::Fields;
use crate::games::Seat;

/// The bytes of a datagram that are kept for the message's type, and for the fields that differ by viewer.
pub const ENVELOPE: usize = 50;

/// A guest's inputs that the host is not yet done with.
#[derive(Debug, Serialize)]
pub struct Steer {
    #[serde(rename = "match")]
    pub number: u32,
    /// The guest's clock, in milliseconds.
    pub at: u32,
    /// Each with the tick that it is meant for, rising.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<(u32, String)>,
}

/// All that happened on the ticks after `since`, up to `tick`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Ticks {
    #[serde(rename = "match")]
    pub number: u32,
    pub since: u32,
    pub tick: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<(u32, Seat, String)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub chance: Vec<(u32, u32)>,
    /// Of the state after `tick`.
    pub checksum: u32,
    /// The viewer's inputs up to the one meant for this tick are applied or dropped.
    pub done: u32,
    /// The round's time when the viewer's last [`Steer`] came, less its `at`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skew: Option<i32>,
}

impl Steer {
    pub fn read(fields: &Fields) -> serde_json::Result<Self> {
        Ok(Self {
            number: fields.get("match")?,
            at: fields.get::<Option<_>>("at")?.unwrap_or(0),
            inputs: fields.list("inputs")?,
        })
    }
}

impl Ticks {
    pub fn read(fields: &Fields) -> serde_json::Result<Self> {
        Ok(Self {
            number: fields.get("match")?,
            since: fields.get("since")?,
            tick: fields.get("tick")?,
            inputs: fields.list("inputs")?,
            chance: fields.list("chance")?,
            checksum: fields.get("checksum")?,
            done: fields.get("done")?,
            skew: fields.get("skew")?,
        })
    }

    /// Leaves out all that happened up to this tick.
    pub fn forget_through(&mut self, tick: u32) {
        self.since = self.since.max(tick);
        self.inputs.retain(|input| input.0 > tick);
        self.chance.retain(|drawn| drawn.0 > tick);
    }

    /// Each seat's input on one tick, and the chance drawn for it.
    pub fn frame(&self, tick: u32, seats: usize) -> (Vec<Option<String>>, Option<u32>) {
        let input = |seat| {
            self.inputs
                .iter()
                .find(|input| (input.0, input.1.index()) == (tick, seat))
                .map(|input| input.2.clone())
        };
        (
            (0..seats).map(input).collect(),
            self.chance.iter().find(|drawn| drawn.0 == tick).map(|drawn| drawn.1),
        )
    }
}
