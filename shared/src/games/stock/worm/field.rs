//! The field and its worms.

use std::collections::VecDeque;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Random;
use crate::games::{GameOption, Options, Seat, Standings, TickGame};

/// Ticks before the worms move.
pub const COUNTDOWN: u32 = 30;
/// The tick on which time runs out, 90 seconds after the countdown.
pub const LAST_TICK: u32 = COUNTDOWN + 900;

const START_LENGTH: i8 = 4;
/// Cells gained for each treat.
const GROWTH: u32 = 2;

/// A cell's column from the left, and its row from the top.
pub type Cell = (i8, i8);

/// An input, which turns a worm this way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

const DIRECTIONS: [(Direction, &str, Cell); 4] = [
    (Direction::Up, "up", (0, -1)),
    (Direction::Down, "down", (0, 1)),
    (Direction::Left, "left", (-1, 0)),
    (Direction::Right, "right", (1, 0)),
];

/// The whole state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    /// The ticks so far, including the countdown.
    pub tick: u32,
    /// The width and the height.
    pub size: Cell,
    /// There is one worm for each seat.
    pub worms: Vec<Worm>,
    /// What there is to eat.
    pub treats: Vec<Cell>,
    /// The milliseconds of a tick, if it is not the usual speed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tick_ms: Option<u32>,
    /// Whether a worm that leaves by one edge comes back by the other.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub wraps: bool,
}

/// One seat's worm.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Worm {
    /// The cells, head first. A dead worm keeps its body, which is in nobody's way.
    pub body: VecDeque<Cell>,
    /// Where the worm goes next.
    pub heading: Direction,
    /// How many treats the worm has eaten.
    pub eaten: u32,
    /// The tick on which the worm died.
    pub died: Option<u32>,
}

impl Direction {
    /// The neighbour of `cell` that lies this way.
    pub fn from(self, (x, y): Cell) -> Cell {
        let (across, down) = DIRECTIONS[self as usize].2;
        (x.saturating_add(across), y.saturating_add(down))
    }
}

impl Worm {
    fn head(&self) -> Cell {
        self.body.front().copied().unwrap_or_default()
    }

    fn rank(&self) -> (u32, u32) {
        (self.eaten, self.died.unwrap_or(u32::MAX))
    }

    fn can_turn(&self, direction: Direction) -> bool {
        let (head, neck) = (self.head(), self.body.get(1).copied().unwrap_or_default());
        // A neck that is further than a step away lies across the edge.
        let step = |from: i8, to: i8| {
            if from.abs_diff(to) > 1 { from.cmp(&to) as i8 } else { to.cmp(&from) as i8 }
        };
        direction != self.heading
            && direction.from((0, 0)) != (step(head.0, neck.0), step(head.1, neck.1))
    }

    /// How many of its cells it will still lie on after its next step.
    fn kept(&self) -> usize {
        self.eaten.saturating_mul(GROWTH).saturating_add(START_LENGTH as u32 - 1) as usize
    }

    fn staying(&self) -> impl Iterator<Item = &Cell> {
        self.body.iter().take(self.kept())
    }
}

impl Field {
    fn living(&self) -> impl Iterator<Item = &Worm> {
        self.worms.iter().filter(|worm| worm.died.is_none())
    }

    fn index(&self, (x, y): Cell) -> Option<usize> {
        let inside = (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y);
        inside.then(|| y as usize * self.size.0 as usize + x as usize)
    }

    /// For each cell, whether it is clear of `taken`.
    fn clear_of<'a>(&self, taken: impl Iterator<Item = &'a Cell>) -> Vec<bool> {
        let mut clear = vec![true; self.size.0.max(0) as usize * self.size.1.max(0) as usize];
        taken.filter_map(|&cell| self.index(cell)).for_each(|index| clear[index] = false);
        clear
    }

    /// Every fate is settled before any worm moves, so the order of the seats decides nothing.
    fn crawl(&mut self) {
        let clear = self.clear_of(self.living().flat_map(Worm::staying));
        let aim = |worm: &Worm| match worm.heading.from(worm.head()) {
            (x, y) if self.wraps => {
                (x.rem_euclid(self.size.0.max(1)), y.rem_euclid(self.size.1.max(1)))
            }
            cell => cell,
        };
        let aims: Vec<_> = self.living().map(aim).collect();
        let is_safe = |cell| {
            self.index(cell).is_some_and(|index| clear[index])
                && aims.iter().filter(|&&other| other == cell).count() == 1
        };
        let fates: Vec<_> = aims.iter().map(|&cell| is_safe(cell).then_some(cell)).collect();
        for (worm, fate) in self.worms.iter_mut().filter(|worm| worm.died.is_none()).zip(fates) {
            let Some(cell) = fate else {
                worm.died = Some(self.tick);
                continue;
            };
            worm.body.truncate(worm.kept());
            worm.body.push_front(cell);
            worm.eaten += u32::from(self.treats.contains(&cell));
            self.treats.retain(|&treat| treat != cell);
        }
    }

    fn drop_treat(&mut self, chance: u32) {
        let clear = self.clear_of(self.living().flat_map(|worm| &worm.body).chain(&self.treats));
        let cells = (0..self.size.1).flat_map(|y| (0..self.size.0).map(move |x| (x, y)));
        let free: Vec<_> =
            cells.zip(clear).filter_map(|(cell, clear)| clear.then_some(cell)).collect();
        self.treats.extend(free.get(chance as usize % free.len().max(1)));
    }

    /// How many cells can be reached from `start`, counting no further than `enough`.
    fn room_from(&self, start: Cell, mut clear: Vec<bool>, enough: i32) -> i32 {
        let (mut found, mut edge) = (0, vec![start]);
        while let Some(cell) = edge.pop().filter(|_| found < enough) {
            if self.index(cell).is_some_and(|index| std::mem::take(&mut clear[index])) {
                found += 1;
                edge.extend(DIRECTIONS.map(|(direction, ..)| direction.from(cell)));
            }
        }
        found
    }
}

impl TickGame for Field {
    const ID: &'static str = "worm";
    const TITLE: &'static str = "Worm";
    const SEATS: RangeInclusive<u8> = 1..=8;
    const TICK: Duration = Duration::from_millis(100);
    const OPTIONS: &'static [GameOption] = &[
        GameOption::choice("speed", "Speed", &["slow", "normal", "fast"], "normal"),
        GameOption::switch("walls", "Walls", true),
    ];

    type Input = Direction;

    /// Each worm has a column of its own, and neighbours start from opposite ends.
    fn new(seats: u8) -> Self {
        let (width, height) = if seats <= 4 { (22, 28) } else { (28, 36) };
        let worm = |seat: u8| {
            let x = (width as u32 * (2 * u32::from(seat) + 1) / (2 * u32::from(seats))) as i8;
            let (heading, tail, step) = if seat.is_multiple_of(2) {
                (Direction::Up, height - 2, -1)
            } else {
                (Direction::Down, 1, 1)
            };
            let body = (0..START_LENGTH).rev().map(|along| (x, tail + step * along)).collect();
            Worm { body, heading, eaten: 0, died: None }
        };
        Self {
            tick: 0,
            size: (width, height),
            worms: (0..seats).map(worm).collect(),
            treats: Vec::new(),
            tick_ms: None,
            wraps: false,
        }
    }

    fn with_options(seats: u8, options: &Options) -> Self {
        let tick_ms = match options.choice("speed") {
            "slow" => Some(140),
            "fast" => Some(70),
            _ => None,
        };
        Self { tick_ms, wraps: !options.switch("walls"), ..Self::new(seats) }
    }

    fn tick_length(&self) -> Duration {
        self.tick_ms.map_or(Self::TICK, |millis| Duration::from_millis(millis.into()))
    }

    fn step(&mut self, inputs: &[Option<Direction>], chance: Option<u32>) {
        self.tick += 1;
        for (worm, input) in self.worms.iter_mut().zip(inputs) {
            worm.heading =
                input.filter(|&direction| worm.can_turn(direction)).unwrap_or(worm.heading);
        }
        if self.tick > COUNTDOWN {
            self.crawl();
        }
        if let Some(chance) = chance {
            self.drop_treat(chance);
        }
    }

    fn outcome(&self) -> Option<Vec<Seat>> {
        let alive = self.living().count();
        if self.worms.len() == 1 {
            return (alive == 0).then(Vec::new);
        }
        let best = self.worms.iter().map(Worm::rank).max()?;
        if self.tick < LAST_TICK && (alive > 1 || self.living().any(|worm| worm.rank() < best)) {
            return None;
        }
        let top: Vec<_> = (0..)
            .zip(&self.worms)
            .filter(|(_, worm)| worm.rank() == best)
            .map(|(seat, _)| Seat(seat))
            .collect();
        Some(if top.len() == 1 { top } else { Vec::new() })
    }

    fn legal_inputs(&self, seat: Seat) -> Vec<Direction> {
        let allowed = |direction: &Direction| {
            self.worms.get(seat.index()).is_some_and(|worm| worm.can_turn(*direction))
        };
        DIRECTIONS.iter().map(|(direction, ..)| *direction).filter(allowed).collect()
    }

    fn standings(&self) -> Option<Standings> {
        let ranks: Vec<_> = self.worms.iter().map(Worm::rank).collect();
        Some(
            Standings::by_rank(&ranks)
                .with_scores(self.worms.iter().map(|worm| worm.eaten as i32).collect()),
        )
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.worms.get(seat.index()).is_some_and(|worm| worm.died.is_some())
    }

    fn wants_chance(&self) -> bool {
        self.treats.len() < self.worms.len().div_ceil(2) + usize::from(self.worms.len() > 1)
    }

    /// The computer makes for the nearest treat, but looks only a little way ahead, so that it can be trapped.
    fn computer_input(&self, seat: Seat, random: &mut Random) -> Option<Direction> {
        let worm = self
            .worms
            .get(seat.index())
            .filter(|worm| worm.died.is_none() && self.tick >= COUNTDOWN)?;
        let clear = self.clear_of(self.living().flat_map(Worm::staying));
        let distance = |from: Cell, to: Cell| {
            i32::from(from.0.abs_diff(to.0)) + i32::from(from.1.abs_diff(to.1))
        };
        let worth = |&direction: &Direction| {
            let cell = direction.from(worm.head());
            let heads_near =
                self.living().filter(|other| distance(other.head(), cell) == 1).count() as i32;
            let treat = self.treats.iter().map(|&treat| distance(cell, treat)).min().unwrap_or(0);
            let habit = 4 * i32::from(direction == worm.heading) + random.below(6) as i32;
            100 * self.room_from(cell, clear.clone(), 24) - 60 * heads_near - 3 * treat + habit
        };
        let choices = self.legal_inputs(seat).into_iter().chain([worm.heading]);
        choices.max_by_key(worth).filter(|&direction| direction != worm.heading)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(DIRECTIONS[*self as usize].1)
    }
}

impl FromStr for Direction {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        DIRECTIONS
            .iter()
            .find(|(_, name, _)| *name == text)
            .map(|(direction, ..)| *direction)
            .ok_or(())
    }
}

impl fmt::Display for Field {
    /// Seat 0's worm is `a` with the head `A`, and so on. A character cell is half as wide as it is tall.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tick_ms = self.tick_length().as_millis() as u32;
        let worms = || ('a'..='z').zip(&self.worms);
        let look = |cell| match worms()
            .find(|(_, worm)| worm.died.is_none() && worm.body.contains(&cell))
        {
            Some((letter, worm)) if worm.head() == cell => letter.to_ascii_uppercase(),
            Some((letter, _)) => letter,
            None if self.treats.contains(&cell) => '*',
            None => '.',
        };
        for y in 0..self.size.1 {
            writeln!(
                f,
                "{}",
                (0..self.size.0).flat_map(|x| [look((x, y)), ' ']).collect::<String>()
            )?;
        }
        for (letter, worm) in worms() {
            write!(
                f,
                "{letter}: {}{}  ",
                worm.eaten,
                if worm.died.is_some() { " (out)" } else { "" }
            )?;
        }
        match COUNTDOWN.saturating_sub(self.tick) {
            0 => write!(
                f,
                "{} s left",
                LAST_TICK.saturating_sub(self.tick).saturating_mul(tick_ms).div_ceil(1000)
            ),
            left => write!(f, "starts in {}", left.div_ceil(10)),
        }
    }
}
