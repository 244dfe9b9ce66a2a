//! Othello: trap a run of the other colour to flip it; the most discs win. Seat 0 is Black.

use std::cmp::Ordering;
use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::games::{Seat, Square, Turn, TurnGame};

/// A run that is trapped sideways or slanting never holds a square of the outer columns.
const INNER: u64 = 0x7e7e_7e7e_7e7e_7e7e;
/// Each direction as a rotation of the bitboard, and the squares that a run along it may hold.
const DIRECTIONS: [(u32, u64); 8] = {
    let upright = 0x00ff_ffff_ffff_ff00;
    let slant = INNER & upright;
    [
        (1, INNER),
        (63, INNER),
        (8, upright),
        (56, upright),
        (7, slant),
        (57, slant),
        (9, slant),
        (55, slant),
    ]
};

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

/// The unbroken run of `within` that starts beside each of `from`.
fn run(from: u64, step: u32, within: u64) -> u64 {
    (0..6).fold(0, |run, _| run | (from | run).rotate_left(step) & within)
}

fn other(seat: Seat) -> Seat {
    Seat(1 - seat.0)
}

impl Othello {
    fn give_turn(&mut self, seat: Seat) {
        let (own, others) = (self.discs[seat.index()], self.discs[other(seat).index()]);
        let ends = DIRECTIONS.map(|(step, mask)| run(own, step, others & mask).rotate_left(step));
        self.open = ends.into_iter().fold(0, |all, end| all | end) & !(own | others);
        self.mover = seat;
    }
}

impl TurnGame for Othello {
    const ID: &'static str = "othello";
    const TITLE: &'static str = "Othello";
    const SEATS: RangeInclusive<u8> = 2..=2;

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
        let (mover, placed) = (self.mover, 1_u64 << square.index());
        for (step, mask) in DIRECTIONS {
            let trapped = run(placed, step, self.discs[other(mover).index()] & mask);
            if trapped.rotate_left(step) & self.discs[mover.index()] != 0 {
                self.discs = self.discs.map(|discs| discs ^ trapped);
            }
        }
        self.discs[mover.index()] |= placed;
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
