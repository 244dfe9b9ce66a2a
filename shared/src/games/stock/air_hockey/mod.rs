//! Air hockey for two, at 60 ticks a second.

mod bot;
mod table;
mod vector;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Random;
use crate::games::{Level, Seat, Standings, TickGame};
pub use table::{CORNER, GOAL, HALF, MALLET, MALLET_SPEED, PUCK, PUCK_SPEED, Table};
pub use vector::Vector;

/// Ticks in a second.
pub const SECOND: u32 = 60;
const WINNING_GOALS: u8 = 7;
/// The puck goes to the other player once it has been in one half for so long. So nobody can keep it.
const MAX_POSSESSION: u32 = 7 * SECOND;
/// A match ends once the puck has gone over like that so many times in a row, since nobody is playing.
const MAX_STALLS: u8 = 4;
/// A match ends on this tick at the latest.
const LAST_TICK: u32 = 600 * SECOND;
/// An input's numbers count this many of the table's units, which keeps messages short.
const INPUT_UNIT: i32 = 10;

/// A match of air hockey.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AirHockey {
    /// The mallets and the puck.
    pub table: Table,
    /// Each seat's goals.
    pub goals: [u8; 2],
    /// The puck is out of play for so many more ticks.
    pub pause: u32,
    /// The seat that gets the puck after the pause. Nobody does at the start.
    pub server: Option<Seat>,
    /// Ticks so far.
    pub tick: u32,
    /// The tick on which the puck last changed halves.
    crossed: u32,
    stalls: u8,
}

/// The place that a player wants their mallet to be. It is written `x,y` in tens of units, from the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim(pub Vector);

impl AirHockey {
    fn stop_play(&mut self, server: Seat) {
        (self.pause, self.server, self.table.speed) =
            (SECOND * 5 / 4, Some(server), Vector::default());
    }

    /// The puck comes to rest in front of the server, beside any mallet that is in the way.
    fn serve(&mut self) {
        let y = self.server.map_or(0, |seat| table::side(seat) * HALF.y / 3);
        let is_clear = |&puck: &Vector| Table { puck, ..self.table }.overlap() < 0;
        let places = [0, 1, -1].map(|across| Vector { x: across * HALF.x / 2, y });
        (self.table.puck, self.crossed) =
            (places.into_iter().find(is_clear).unwrap_or(places[0]), self.tick);
    }
}

impl TickGame for AirHockey {
    const ID: &'static str = "air-hockey";
    const TITLE: &'static str = "Air hockey";
    const SEATS: RangeInclusive<u8> = 2..=2;
    const TICK: Duration = Duration::from_micros(16_666);
    const HOLDS_INPUT: bool = true;
    const LEVELS: bool = true;

    type Input = Aim;

    fn new(_seats: u8) -> Self {
        Self {
            table: Table::new(),
            goals: [0; 2],
            pause: 3 * SECOND,
            server: None,
            tick: 0,
            crossed: 0,
            stalls: 0,
        }
    }

    fn step(&mut self, inputs: &[Option<Aim>], _chance: Option<u32>) {
        let aim = |seat: usize| {
            inputs.get(seat).copied().flatten().map_or(self.table.mallets[seat], |aim| aim.0)
        };
        let (aims, half) = ([0, 1].map(aim), self.table.puck.y > 0);
        self.tick += 1;
        if self.pause > 0 {
            self.table.mallets =
                [0, 1].map(|seat| self.table.next_place(Seat(seat), aims[seat as usize]));
            self.pause -= u32::from(self.outcome().is_none());
            if self.pause == 0 {
                self.serve();
            }
        } else if let Some(scorer) = self.table.advance(aims) {
            (self.goals[scorer.index()], self.stalls) = (self.goals[scorer.index()] + 1, 0);
            self.stop_play(Seat(1 - scorer.0));
        } else if half != (self.table.puck.y > 0) {
            (self.crossed, self.stalls) = (self.tick, 0);
        } else if self.tick - self.crossed >= MAX_POSSESSION {
            self.stalls += 1;
            self.stop_play(Seat(half.into()));
        }
    }

    fn outcome(&self) -> Option<Vec<Seat>> {
        let is_over = self.goals.contains(&WINNING_GOALS)
            || self.stalls >= MAX_STALLS
            || self.tick >= LAST_TICK;
        is_over.then(|| Standings::by_rank(&self.goals).winners)
    }

    fn standings(&self) -> Option<Standings> {
        Some(Standings::by_score(self.goals.map(i32::from).into()))
    }

    fn legal_inputs(&self, seat: Seat) -> Vec<Aim> {
        vec![Aim(self.table.puck), Aim(bot::guard(&self.table, seat))]
    }

    fn computer_input(&self, seat: Seat, random: &mut Random) -> Option<Aim> {
        self.computer_input_at(Level::Medium, seat, random)
    }

    fn computer_input_at(&self, level: Level, seat: Seat, _: &mut Random) -> Option<Aim> {
        let rest = Table { puck: Vector { x: 0, y: -table::side(seat) * HALF.y }, ..self.table };
        Some(Aim(bot::aim(
            if self.pause > 0 { &rest } else { &self.table },
            seat,
            self.tick,
            level,
        )))
    }
}

impl FromStr for Aim {
    type Err = ();

    fn from_str(typed: &str) -> Result<Self, ()> {
        let (x, y) = typed.split_once(',').or_else(|| typed.split_once(' ')).ok_or(())?;
        let read = |text: &str| {
            text.trim().parse::<i16>().map(|tens| i32::from(tens) * INPUT_UNIT).map_err(drop)
        };
        Ok(Self(Vector { x: read(x)?, y: read(y)? }))
    }
}

impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0.x / INPUT_UNIT, self.0.y / INPUT_UNIT)
    }
}

impl fmt::Display for AirHockey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cell = |place: Vector| ((place.x + HALF.x) / 500, ((place.y + HALF.y) / 1000).min(14));
        let Table { mallets, puck, .. } = self.table;
        let marks = [(cell(puck), 'o'), (cell(mallets[0]), '0'), (cell(mallets[1]), '1')];
        writeln!(f, "+-----        -----+ {}", self.goals[1])?;
        for y in 0..15 {
            let mark = |x| {
                marks
                    .iter()
                    .find(|mark| mark.0 == (x, y))
                    .map_or(if y == 7 { '.' } else { ' ' }, |mark| mark.1)
            };
            writeln!(f, "|{}|", (0..18).map(mark).collect::<String>())?;
        }
        write!(f, "+-----        -----+ {}", self.goals[0])
    }
}
