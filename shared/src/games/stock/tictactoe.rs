//! Tic-tac-toe: three in a line wins.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::games::{Seat, Square, Turn, TurnGame};

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// A position. Nothing in it is secret, so it is its own view.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TicTacToe {
    /// Who has each square, row by row.
    pub cells: Vec<Option<Seat>>,
}

impl TicTacToe {
    /// The squares of a winning line.
    pub fn line(&self) -> Option<[usize; 3]> {
        let owner = |cell: usize| self.cells.get(cell).copied().flatten();
        LINES
            .into_iter()
            .find(|&[a, b, c]| owner(a).is_some() && [owner(b), owner(c)] == [owner(a); 2])
    }

    fn played(&self) -> u8 {
        self.cells.iter().flatten().count() as u8
    }
}

impl TurnGame for TicTacToe {
    const ID: &'static str = "tictactoe";
    const TITLE: &'static str = "Tic-tac-toe";
    const SEATS: RangeInclusive<u8> = 2..=2;

    type Move = Square<3>;
    type View = Self;

    fn new(_seats: u8) -> Self {
        Self { cells: vec![None; 9] }
    }

    fn turn(&self) -> Turn {
        match self.line() {
            Some([cell, ..]) => Turn::Over { winners: self.cells[cell].into_iter().collect() },
            None if self.played() == 9 => Turn::Over { winners: Vec::new() },
            None => Turn::Of(Seat(self.played() % 2)),
        }
    }

    fn legal_moves(&self) -> Vec<Square<3>> {
        let goes_on = self.line().is_none();
        Square::all().filter(|square| goes_on && self.cells[square.index()].is_none()).collect()
    }

    fn play(&mut self, square: Square<3>) {
        self.cells[square.index()] = Some(Seat(self.played() % 2));
    }

    fn view(&self, _viewer: Option<Seat>) -> Self {
        self.clone()
    }
}

impl fmt::Display for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Square::<3>::draw(f, |square| match self.cells.get(square.index()) {
            Some(Some(Seat(0))) => 'X',
            Some(Some(_)) => 'O',
            _ => '.',
        })
    }
}
