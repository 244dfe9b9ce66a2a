use std::ops::RangeInclusive;

use stringphone_shared::games::{Seat, Turn, TurnGame};

/// Take one to three matches in turn. Whoever takes the last one wins.
#[derive(Clone)]
pub struct Nim {
    matches: u8,
    mover: Seat,
}

impl TurnGame for Nim {
    const ID: &'static str = "nim";
    const TITLE: &'static str = "Nim";
    const SEATS: RangeInclusive<u8> = 2..=2;

    type Move = u8;
    type View = u8;

    fn new(_seats: u8) -> Self {
        Self { matches: 13, mover: Seat(0) }
    }

    fn turn(&self) -> Turn {
        match self.matches {
            0 => Turn::Over { winners: vec![Seat(1 - self.mover.0)] },
            _ => Turn::Of(self.mover),
        }
    }

    fn legal_moves(&self) -> Vec<u8> {
        (1..=self.matches.min(3)).collect()
    }

    fn play(&mut self, taken: u8) {
        self.matches -= taken;
        self.mover = Seat(1 - self.mover.0);
    }

    fn view(&self, _viewer: Option<Seat>) -> u8 {
        self.matches
    }
}
