//! Telephone: phrases are drawn, and drawings described, all round the room at once.

mod drawing;
mod ideas;
mod view;

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::Random;
use crate::games::{GameOption, MoveGame, Options, Phase, Seat, Standings, Thinking};
pub use drawing::{COLOURS, Drawing, MAX_DRAWING, SIDE, Stroke, WIDTHS};
pub use ideas::idea;
pub use view::{Step, Task, View};

/// The most characters in a phrase.
pub const MAX_PHRASE: usize = 100;
/// The move that hands a chain on as it is.
pub const PASS: &str = "-";
/// The move that reveals the next step.
pub const NEXT: &str = "next";

const MAX_STEPS: u8 = 8;
/// The revealed steps in a view come to at most this many bytes.
const MAX_SHOWN: usize = 20_000;

/// A match of Telephone. A move is a phrase, a [`Drawing`] as text, [`PASS`] or [`NEXT`].
#[derive(Clone, PartialEq, Eq)]
pub struct Telephone {
    /// Each seat begins one chain. A step that was passed or missed leaves no gap in a chain.
    chains: Vec<Vec<Step>>,
    /// The steps that are finished.
    step: u8,
    working: Vec<Seat>,
    /// The seconds for a phrase. A drawing gets twice as many.
    timer: Option<u64>,
    /// The source of the suggested phrases, once it is dealt.
    seed: Option<u32>,
    /// How many steps have been revealed, of all the chains together.
    revealed: u32,
}

impl Telephone {
    fn seats(&self) -> Vec<Seat> {
        (0..self.chains.len() as u8).map(Seat).collect()
    }

    fn steps(&self) -> u8 {
        MAX_STEPS.min(self.chains.len() as u8)
    }

    /// The chains move on by one seat at each step, so nobody meets one twice.
    fn chain_of(&self, seat: Seat) -> usize {
        (seat.index() + self.chains.len() - usize::from(self.step)) % self.chains.len()
    }

    fn task(&self, seat: Seat) -> Task {
        match self.chains[self.chain_of(seat)].last() {
            Some(Step { is_drawing: true, text, .. }) => Task::Describe(text.clone()),
            Some(Step { text, .. }) => Task::Draw(text.clone()),
            None => Task::Write(idea(&mut Random::seeded(
                u64::from(self.seed.unwrap_or(0)) + u64::from(seat.0),
            ))),
        }
    }

    fn is_drawing(&self, seat: Seat) -> bool {
        self.chains[self.chain_of(seat)].len() % 2 == 1
    }

    fn end_step(&mut self) {
        (self.step, self.working) = (self.step + 1, self.seats());
    }

    fn reveal(&self) -> View {
        let (mut chain, mut left) = (0, self.revealed as usize);
        while left > self.chains[chain].len() && chain + 1 < self.chains.len() {
            (chain, left) = (chain + 1, left - self.chains[chain].len());
        }
        let shown = &self.chains[chain][..left.min(self.chains[chain].len())];
        let fits = |&from: &usize| {
            shown[from..].iter().map(|step| step.text.len()).sum::<usize>() <= MAX_SHOWN
        };
        View::Reveal {
            chain: Seat(chain as u8),
            revealed: shown.len() as u8,
            steps: shown[(0..shown.len()).find(fits).unwrap_or(0)..].into(),
            is_whole: self.revealed > 0 && left >= self.chains[chain].len(),
        }
    }
}

impl MoveGame for Telephone {
    const ID: &'static str = "telephone";
    const TITLE: &'static str = "Telephone";
    const SEATS: RangeInclusive<u8> = 3..=12;
    const OPTIONS: &'static [GameOption] =
        &[GameOption::choice("timer", "Timer", &["fast", "normal", "off"], "normal")];
    const MAX_MOVE: usize = MAX_DRAWING;
    const SKIPS_ABSENT: bool = true;

    type Move = String;
    type View = View;

    fn new(seats: u8, options: &Options) -> Self {
        let timer = match options.choice("timer") {
            "fast" => Some(20),
            "off" => None,
            _ => Some(45),
        };
        let working = (0..seats).map(Seat).collect();
        Self {
            chains: vec![Vec::new(); seats.into()],
            step: 0,
            working,
            timer,
            seed: None,
            revealed: 0,
        }
    }

    fn phase(&self) -> Phase {
        let number = u32::from(self.step) + self.revealed;
        if self.seed.is_none() {
            Phase::Chance
        } else if !self.is_led() {
            // A chain's length at the start of this step says whether it needs a drawing.
            let before = |seat: Seat| {
                self.chains[self.chain_of(seat)].iter().filter(|step| step.by != seat).count()
            };
            let share =
                if self.seats().into_iter().any(|seat| before(seat) % 2 == 1) { 2 } else { 1 };
            let deadline = self.timer.map(|seconds| Duration::from_secs(share * seconds));
            Phase::Acting { number, seats: self.working.clone(), deadline }
        } else if self.revealed as usize <= self.chains.iter().map(Vec::len).sum() {
            Phase::Acting { number, seats: self.seats(), deadline: None }
        } else {
            Phase::Over(Standings::unranked())
        }
    }

    fn is_led(&self) -> bool {
        self.step == self.steps()
    }

    fn check(&self, seat: Seat, text: &String) -> Result<(), String> {
        let (is_good, advice) = match text.as_str() {
            _ if self.is_led() => (text.eq_ignore_ascii_case(NEXT), "Type next to go on."),
            "" | PASS => return Ok(()),
            _ if self.is_drawing(seat) => {
                (text.parse::<Drawing>().is_ok(), "This step is a drawing. Type - to pass it on.")
            }
            _ => (
                text.chars().count() <= MAX_PHRASE && !text.contains(char::is_control),
                "A phrase is one line of at most 100 characters.",
            ),
        };
        is_good.then_some(()).ok_or_else(|| advice.into())
    }

    fn play(&mut self, seat: Seat, text: String) {
        if self.is_led() {
            return self.time_up();
        }
        if !["", PASS].contains(&text.as_str()) {
            let (chain, is_drawing) = (self.chain_of(seat), self.is_drawing(seat));
            self.chains[chain].push(Step { by: seat, is_drawing, text });
        }
        self.working.retain(|&other| other != seat);
        if self.working.is_empty() {
            self.end_step();
        }
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        if self.is_led() {
            return self.reveal();
        }
        let task = viewer.filter(|seat| self.working.contains(seat)).map(|seat| self.task(seat));
        View::Working { id: self.seed.unwrap_or(0), step: self.step + 1, steps: self.steps(), task }
    }

    fn legal_moves(&self, seat: Seat) -> Vec<String> {
        let only = if self.is_led() { Some(NEXT) } else { self.is_drawing(seat).then_some(PASS) };
        only.into_iter().map(String::from).collect()
    }

    /// Phrases and drawings are shown only in views, so a match leaves no replay.
    fn is_visible(&self, _: Seat, phase: u32, _: Option<Seat>) -> bool {
        phase >= self.steps().into()
    }

    fn time_up(&mut self) {
        if self.is_led() { self.revealed += 1 } else { self.end_step() }
    }

    fn deal(&mut self, random: &mut Random) {
        self.seed = Some(random.draw() as u32);
    }

    /// A computer can neither draw nor see, so it only begins a chain, and hands the others on.
    fn think(view: &View, _: Seat, thinking: &mut Thinking<'_>) -> Option<String> {
        Some(match view {
            View::Working { task: Some(Task::Write(_)), .. } => idea(&mut thinking.random),
            View::Working { .. } => PASS.into(),
            View::Reveal { .. } => NEXT.into(),
        })
    }
}
