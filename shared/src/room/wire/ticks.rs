//! The two messages of a tick game. Both are unreliable, and each repeats what a lost one held.

use serde::Serialize;

use super::json::{Fields, is_default};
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
    /// The inputs, each with the tick that it is meant for. The ticks rise.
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
    /// Each input lasts until the seat's next, and an empty one lets go.
    #[serde(skip_serializing_if = "is_default")]
    pub held: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<(u32, Seat, String)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub chance: Vec<(u32, u32)>,
    /// The ticks before which anyone came or went, each with the seats that are played from then on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub present: Vec<(u32, Vec<Seat>)>,
    /// The checksum of the state after `tick`.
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
            held: fields.get::<Option<_>>("held")?.unwrap_or_default(),
            inputs: fields.list("inputs")?,
            chance: fields.list("chance")?,
            present: fields.list("present")?,
            checksum: fields.get("checksum")?,
            done: fields.get("done")?,
            skew: fields.get("skew")?,
        })
    }

    /// Leaves out all that happened up to this tick. An input that is still held moves to the next.
    pub fn forget_through(&mut self, tick: u32) {
        self.since = self.since.max(tick);
        let mut index = 0;
        while let Some(&(_, seat, _)) = self.inputs.get(index).filter(|input| input.0 <= tick) {
            let is_replaced =
                self.inputs[index + 1..].iter().any(|later| later.1 == seat && later.0 <= tick + 1);
            if self.held && !is_replaced {
                self.inputs[index].0 = tick + 1;
                index += 1;
            } else {
                self.inputs.remove(index);
            }
        }
        self.chance.retain(|drawn| drawn.0 > tick);
        self.present.retain(|change| change.0 > tick);
    }

    /// The seats that are played from this tick on, if that is news.
    pub fn present_from(&self, tick: u32) -> Option<&[Seat]> {
        self.present.iter().find(|change| change.0 == tick).map(|change| &change.1[..])
    }

    /// A seat's input on one tick.
    pub fn input(&self, tick: u32, seat: Seat) -> Option<&String> {
        let applies = |at: u32| at == tick || (self.held && at < tick);
        let (.., input) = self.inputs.iter().rfind(|input| input.1 == seat && applies(input.0))?;
        Some(input).filter(|input| !self.held || !input.is_empty())
    }

    /// Each seat's input on one tick, and the chance drawn for it.
    pub fn frame(&self, tick: u32, seats: usize) -> (Vec<Option<String>>, Option<u32>) {
        (
            (0..seats as u8).map(|seat| self.input(tick, Seat(seat)).cloned()).collect(),
            self.chance.iter().find(|drawn| drawn.0 == tick).map(|drawn| drawn.1),
        )
    }
}
