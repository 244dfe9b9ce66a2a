//! A game with all that the general trait allows, and with faults that can be switched on.

use std::ops::RangeInclusive;
use std::time::Duration;

use stringphone_shared::games::{
    GameOption, Level, MoveGame, Options, Phase, Seat, Standings, Thinking,
};

pub const SOUND: char = '-';

/// In each round everyone writes a word in secret, and scores its length.
#[derive(Clone)]
pub struct Words<const FAULT: char = SOUND, const VERSION: u32 = 1> {
    options: Options,
    round: u32,
    scores: Vec<i32>,
    written: Vec<Option<String>>,
}

impl<const FAULT: char, const VERSION: u32> Words<FAULT, VERSION> {
    fn end_round(&mut self) {
        for (score, word) in self.scores.iter_mut().zip(&mut self.written) {
            *score += word.take().map_or(0, |word| word.len() as i32);
        }
        self.round += 1;
    }
}

impl<const FAULT: char, const VERSION: u32> MoveGame for Words<FAULT, VERSION> {
    const ID: &'static str = "words";
    const TITLE: &'static str = "Words";
    const SEATS: RangeInclusive<u8> = 2..=4;
    const OPTIONS: &'static [GameOption] = &[
        GameOption::number("rounds", "Rounds", 1..=9, 2),
        GameOption::switch("teams", "Teams", false),
    ];
    const VERSION: u32 = VERSION;
    const MAX_MOVE: usize = 16 * 1024;

    type Move = String;
    type View = String;

    fn new(seats: u8, options: &Options) -> Self {
        assert!(FAULT != 'n', "it cannot begin");
        Self {
            options: options.clone(),
            round: 0,
            scores: vec![0; seats.into()],
            written: vec![None; seats.into()],
        }
    }

    fn phase(&self) -> Phase {
        let seats = 0..self.scores.len() as u8;
        if self.round < self.options.number("rounds") as u32 {
            let seats =
                seats.map(Seat).filter(|seat| self.written[seat.index()].is_none()).collect();
            Phase::Acting { number: self.round, seats, deadline: Some(Duration::from_secs(30)) }
        } else if self.options.switch("teams") {
            let total = |seat: u8| self.scores.iter().skip((seat % 2).into()).step_by(2).sum();
            let standings = Standings::by_score(seats.clone().map(total).collect());
            Phase::Over(standings.with_teams(seats.map(|seat| seat % 2).collect()))
        } else {
            Phase::Over(Standings::by_score(self.scores.clone()))
        }
    }

    fn check(&self, _: Seat, word: &String) -> Result<(), String> {
        let has_digit = word.contains(|letter: char| letter.is_ascii_digit());
        if has_digit && FAULT != 'c' { Err("A word has no digits.".into()) } else { Ok(()) }
    }

    fn play(&mut self, seat: Seat, word: String) {
        assert!(!word.contains('9') && (FAULT, &word[..]) != ('p', "Boom"), "it blew up");
        self.written[seat.index()] = Some(word);
        if self.written.iter().all(Option::is_some) {
            self.end_round();
        }
    }

    fn view(&self, viewer: Option<Seat>) -> String {
        assert!(FAULT != 'v' || self.round == 0, "it cannot be seen");
        let seen = viewer.map(|seat| if FAULT == 'l' { 0 } else { seat.index() });
        format!(
            "{:?} {:?}",
            self.scores,
            seen.and_then(|seat| Some(self.written[seat].as_ref()?.len()))
        )
    }

    fn is_visible(&self, _: Seat, phase: u32, _: Option<Seat>) -> bool {
        phase < self.round
    }

    fn time_up(&mut self) {
        assert!(FAULT != 't', "it ran out");
        if FAULT != 's' {
            self.end_round();
        }
    }

    fn think(_: &String, _: Seat, thinking: &mut Thinking<'_>) -> Option<String> {
        assert!(FAULT != 'b' || thinking.level != Level::Hard, "it lost its mind");
        Some("x".repeat(1 + thinking.random.below(5) as usize))
    }
}
