//! A field together with the options that it is played under.

use std::any::Any;
use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::field::{Direction, Field, Worm};
use crate::Random;
use crate::games::{GameOption, Options, Seat, Standings, TickGame};

/// Worm as rooms play it. Under the default options its JSON is just the field's, so that a peer which
/// knows only [`Field`] works out the same checksums.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Flat", into = "Flat")]
#[non_exhaustive]
pub struct Round {
    /// The worms and the treats.
    pub field: Field,
    /// The milliseconds of a tick, if it is not the usual speed.
    pub tick_ms: Option<u32>,
    /// Whether a worm that leaves by one edge comes back by the other.
    pub wraps: bool,
}

/// serde's own flattening would add much to the page's download.
#[derive(Serialize, Deserialize)]
struct Flat {
    tick: u32,
    size: (i8, i8),
    worms: Vec<Worm>,
    treats: Vec<(i8, i8)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tick_ms: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    wraps: bool,
}

impl From<Flat> for Round {
    fn from(Flat { tick, size, worms, treats, tick_ms, wraps }: Flat) -> Self {
        Self { field: Field { tick, size, worms, treats }, tick_ms, wraps }
    }
}

impl From<Round> for Flat {
    fn from(Round { field: Field { tick, size, worms, treats }, tick_ms, wraps }: Round) -> Self {
        Self { tick, size, worms, treats, tick_ms, wraps }
    }
}

impl TickGame for Round {
    const ID: &'static str = Field::ID;
    const TITLE: &'static str = Field::TITLE;
    const SEATS: RangeInclusive<u8> = Field::SEATS;
    const TICK: Duration = Field::TICK;
    const OPTIONS: &'static [GameOption] = &[
        GameOption::choice("speed", "Speed", &["slow", "normal", "fast"], "normal"),
        GameOption::switch("walls", "Walls", true),
    ];

    type Input = Direction;

    fn new(seats: u8) -> Self {
        Self { field: Field::new(seats), tick_ms: None, wraps: false }
    }

    fn with_options(seats: u8, options: &Options) -> Self {
        let tick_ms = match options.choice("speed") {
            "slow" => Some(140),
            "fast" => Some(70),
            _ => None,
        };
        Self { field: Field::new(seats), tick_ms, wraps: !options.switch("walls") }
    }

    fn tick_length(&self) -> Duration {
        self.tick_ms.map_or(Self::TICK, |millis| Duration::from_millis(millis.into()))
    }

    fn step(&mut self, inputs: &[Option<Direction>], chance: Option<u32>) {
        self.field.advance(inputs, chance, !self.wraps);
    }

    fn outcome(&self) -> Option<Vec<Seat>> {
        self.field.outcome()
    }

    fn legal_inputs(&self, seat: Seat) -> Vec<Direction> {
        self.field.legal_inputs(seat)
    }

    fn standings(&self) -> Option<Standings> {
        self.field.standings()
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.field.is_out(seat)
    }

    fn wants_chance(&self) -> bool {
        self.field.wants_chance()
    }

    fn computer_input(&self, seat: Seat, random: &mut Random) -> Option<Direction> {
        self.field.computer_input(seat, random)
    }

    fn former_state(&self) -> &dyn Any {
        &self.field
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.field.draw(f, self.tick_length().as_millis() as u32)
    }
}
