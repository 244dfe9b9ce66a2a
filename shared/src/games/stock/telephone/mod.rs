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
/// The move that goes back to the step before.
pub const BACK: &str = "back";

const MAX_STEPS: u8 = 8;
/// The revealed steps in a view come to at most this many bytes.
const MAX_SHOWN: usize = 20_000;

/// A match of Telephone. A move is a phrase, a [`Drawing`] as text, [`PASS`], [`NEXT`] or [`BACK`].
#[derive(Clone, PartialEq, Eq)]
pub struct Telephone {
    /// Each seat begins one chain. A step that was passed or missed leaves no gap in a chain.
    chains: Vec<Vec<Step>>,
    /// The steps that are finished.
    step: u8,
    working: Vec<Seat>,
    /// The seats that had not moved when the last step ended.
    missed: Vec<Seat>,
    /// The seconds for a phrase. A drawing gets twice as many.
    timer: Option<u64>,
    /// The source of the suggested phrases, once it is dealt.
    seed: Option<u32>,
    /// How many steps have been revealed, of all the chains together.
    revealed: u32,
    /// The moves so far, and those of the reveal among them.
    plies: u32,
    reveal_plies: u32,
}

/// The number of the [page](MoveGame::page) that shows a chain's first so many steps, or as many of their last as fit.
pub fn page_of(chain: Seat, steps: u8) -> u32 {
    u32::from(chain.0) * u32::from(MAX_STEPS + 1) + u32::from(steps) + 1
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
        let everyone = self.seats();
        (self.step, self.missed) = (self.step + 1, std::mem::replace(&mut self.working, everyone));
    }

    /// How many steps of each chain are revealed, up to the chain that is being shown.
    fn revealed_chains(&self) -> Vec<u8> {
        let (mut left, mut lengths) = (self.revealed as usize, Vec::new());
        for chain in &self.chains {
            lengths.push(left.min(chain.len()) as u8);
            left = left.saturating_sub(chain.len());
            if left == 0 {
                break;
            }
        }
        while lengths.len() > 1 && lengths.pop_if(|length| *length == 0).is_some() {}
        lengths
    }

    fn reveal(&self, chain: usize, steps: u8) -> View {
        let shown = &self.chains[chain][..steps.into()];
        let fits = |&from: &usize| {
            shown[from..].iter().map(|step| step.text.len()).sum::<usize>() <= MAX_SHOWN
        };
        View::Reveal {
            chain: Seat(chain as u8),
            revealed: shown.len() as u8,
            steps: shown[(0..shown.len()).find(fits).unwrap_or(0)..].into(),
            is_whole: self.revealed > 0 && shown.len() == self.chains[chain].len(),
            chains: self.revealed_chains(),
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
            missed: Vec::new(),
            plies: 0,
            reveal_plies: 0,
        }
    }

    fn phase(&self) -> Phase {
        let number = u32::from(self.step) + self.reveal_plies;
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
            _ if self.is_led() => (
                self.legal_moves(seat).contains(&text.to_ascii_lowercase()),
                "Type next to go on, or back.",
            ),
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
            self.time_up();
            self.revealed -= if text.eq_ignore_ascii_case(BACK) { 2 } else { 0 };
            return;
        }
        if !["", PASS].contains(&text.as_str()) {
            let (chain, is_drawing) = (self.chain_of(seat), self.is_drawing(seat));
            self.chains[chain].push(Step { by: seat, ply: self.plies, is_drawing, text });
        }
        self.plies += 1;
        self.working.retain(|&other| other != seat);
        if self.working.is_empty() {
            self.end_step();
        }
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        if self.is_led() {
            let chains = self.revealed_chains();
            return self.reveal(chains.len() - 1, chains[chains.len() - 1]);
        }
        let task = viewer.filter(|seat| self.working.contains(seat)).map(|seat| self.task(seat));
        let has_missed = viewer.is_some_and(|seat| self.missed.contains(&seat));
        View::Working {
            id: self.seed.unwrap_or(0),
            step: self.step + 1,
            steps: self.steps(),
            task,
            has_missed,
        }
    }

    fn page(&self, number: u32) -> Option<View> {
        let (index, pages) = (number.checked_sub(1)?, u32::from(MAX_STEPS + 1));
        let (chain, steps) = ((index / pages) as usize, (index % pages) as u8);
        (self.revealed > 0 && steps <= *self.revealed_chains().get(chain)?)
            .then(|| self.reveal(chain, steps))
    }

    fn can_take_back(&self, seat: Seat) -> bool {
        !self.is_led() && seat.index() < self.chains.len() && !self.working.contains(&seat)
    }

    fn take_back(&mut self, seat: Seat) {
        let chain = self.chain_of(seat);
        self.chains[chain].pop_if(|step| step.by == seat);
        self.working.insert(self.working.partition_point(|other| other.0 < seat.0), seat);
        self.plies += 1;
    }

    fn legal_moves(&self, seat: Seat) -> Vec<String> {
        let only = if self.is_led() { Some(NEXT) } else { self.is_drawing(seat).then_some(PASS) };
        only.into_iter().chain((self.revealed > 0).then_some(BACK)).map(String::from).collect()
    }

    /// Phrases and drawings are shown only in views, so a match leaves no replay.
    fn is_visible(&self, _: Seat, phase: u32, _: Option<Seat>) -> bool {
        phase >= self.steps().into()
    }

    fn time_up(&mut self) {
        self.plies += 1;
        match self.is_led() {
            true => (self.revealed, self.reveal_plies) = (self.revealed + 1, self.reveal_plies + 1),
            false => self.end_step(),
        }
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
