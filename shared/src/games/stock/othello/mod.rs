//! Othello: trap a run of the other colour to flip it; the most discs win. Seat 0 is Black.

mod bot;
mod discs;

use std::cmp::Ordering;
use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::games::{Level, Seat, Square, Thinking, Turn, TurnGame, Verdict};
use discs::Discs;

/// A position. A seat with no move is passed over, so a pass is never played.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Othello {
    /// A bitboard for each seat, with a1 as the lowest bit.
    discs: [u64; 2],
    mover: Seat,
    /// The mover's legal squares.
    open: u64,
    passed: bool,
}

/// The board, which all see alike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    /// Whose disc is on each square, row by row.
    pub cells: Vec<Option<Seat>>,
    /// The seat that has just had to pass.
    pub passed: Option<Seat>,
}

fn other(seat: Seat) -> Seat {
    Seat(1 - seat.0)
}

impl Othello {
    fn seen_by(&self, seat: Seat) -> Discs {
        Discs { own: self.discs[seat.index()], other: self.discs[other(seat).index()] }
    }

    fn give_turn(&mut self, seat: Seat) {
        (self.open, self.mover) = (self.seen_by(seat).open(), seat);
    }
}

impl TurnGame for Othello {
    const ID: &'static str = "othello";
    const TITLE: &'static str = "Othello";
    const SEATS: RangeInclusive<u8> = 2..=2;
    const SIDES: [&'static str; 2] = ["Black", "White"];

    type Move = Square<8>;
    type View = Board;

    fn new(_seats: u8) -> Self {
        let discs: [u64; 2] = [1 << 28 | 1 << 35, 1 << 27 | 1 << 36];
        let mut game = Self { discs, mover: Seat(0), open: 0, passed: false };
        game.give_turn(Seat(0));
        game
    }

    fn turn(&self) -> Turn {
        match self.discs[0].count_ones().cmp(&self.discs[1].count_ones()) {
            _ if self.open != 0 => Turn::Of(self.mover),
            Ordering::Greater => Turn::Over { winners: vec![Seat(0)] },
            Ordering::Less => Turn::Over { winners: vec![Seat(1)] },
            Ordering::Equal => Turn::Over { winners: Vec::new() },
        }
    }

    fn legal_moves(&self) -> Vec<Square<8>> {
        Square::all().filter(|square| self.open >> square.index() & 1 != 0).collect()
    }

    fn play(&mut self, square: Square<8>) {
        let (mover, next) = (self.mover, self.seen_by(self.mover).after(1 << square.index()));
        (self.discs[mover.index()], self.discs[other(mover).index()]) = (next.other, next.own);
        self.give_turn(other(mover));
        self.passed = self.open == 0;
        if self.passed {
            self.give_turn(mover);
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> Board {
        let owner =
            |cell: u32| (0..2).map(Seat).find(|seat| self.discs[seat.index()] >> cell & 1 != 0);
        let passed = (self.passed && self.open != 0).then(|| other(self.mover));
        Board { cells: (0..64).map(owner).collect(), passed }
    }

    fn think(&self, thinking: &mut Thinking<'_>) -> Option<Square<8>> {
        match thinking.level {
            Level::Hard => square_of(bot::choose(self.seen_by(self.mover), thinking)?),
            _ => thinking.search(self),
        }
    }

    fn judge(&self, played: Square<8>, thinking: &mut Thinking<'_>) -> Option<Verdict<Square<8>>> {
        let verdict = bot::judge(self.seen_by(self.mover), 1 << played.index(), thinking)?;
        Some(verdict.map(|bit| square_of(bit).unwrap_or(played)))
    }
}

fn square_of(bit: u64) -> Option<Square<8>> {
    Square::all().nth(bit.trailing_zeros() as usize)
}

impl Board {
    /// How many discs a seat has.
    pub fn count(&self, seat: Seat) -> usize {
        self.cells.iter().filter(|&&cell| cell == Some(seat)).count()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |seat| if seat == Seat(0) { 'X' } else { 'O' };
        let owner = |square: Square<8>| self.cells.get(square.index()).copied().flatten();
        Square::draw(f, |square| owner(square).map_or('.', symbol))?;
        write!(
            f,
            "\nX moves first. X has {}, O has {}.",
            self.count(Seat(0)),
            self.count(Seat(1))
        )?;
        self.passed.map_or(Ok(()), |seat| write!(f, " {} had to pass.", symbol(seat)))
    }
}
