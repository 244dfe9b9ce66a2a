//! Connect4: drop pieces into seven columns; four in a line wins.

mod bot;
mod review;
mod solver;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::games::{Level, Seat, Thinking, Turn, TurnGame, Verdict};
use solver::{Bits, Solver};

/// The board's width.
pub const COLUMNS: u8 = 7;
/// The board's height.
pub const ROWS: u8 = 6;

/// A column's bits: one for each row from the bottom, and an empty one so that lines cannot wrap.
const STRIDE: u8 = ROWS + 1;

/// A position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Connect4 {
    /// A bitboard for each seat.
    pieces: [u64; 2],
}

/// A move, written `1` to `7` from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column(u8);

/// The board, which all see alike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    /// Each column's pieces, from the bottom up.
    pub columns: Vec<Vec<Seat>>,
    /// The column and row, from 0, of every piece in a winning line.
    pub line: Vec<(u8, u8)>,
}

impl Connect4 {
    /// The result of perfect play, for the seat that is to move: 0 for a draw, else 22 less the
    /// winner's pieces at the end, negative for a loss. `None` if time runs out first.
    pub fn exact_score(&self, has_time: &mut dyn FnMut() -> bool) -> Option<i32> {
        Solver::new().score(self.bits(), has_time)
    }

    fn bits(&self) -> Bits {
        let mover = usize::from(self.played() % 2);
        Bits { own: self.pieces[mover], other: self.pieces[1 - mover] }
    }

    fn height(&self, column: u8) -> u8 {
        ((self.pieces[0] | self.pieces[1]) >> (column * STRIDE)).trailing_ones() as u8
    }

    fn played(&self) -> u8 {
        (self.pieces[0] | self.pieces[1]).count_ones() as u8
    }

    /// Only the seat that moved last can have a line.
    fn line(&self) -> u64 {
        let pieces = self.pieces[usize::from(1 - self.played() % 2)];
        [1, STRIDE - 1, STRIDE, STRIDE + 1].iter().fold(0, |line, step| {
            let starts = pieces & pieces >> step & pieces >> (2 * step) & pieces >> (3 * step);
            line | starts | starts << step | starts << (2 * step) | starts << (3 * step)
        })
    }
}

fn bit(column: u8, row: u8) -> u64 {
    1 << (column * STRIDE + row)
}

impl TurnGame for Connect4 {
    const ID: &'static str = "connect4";
    const TITLE: &'static str = "Connect4";
    const SEATS: RangeInclusive<u8> = 2..=2;

    type Move = Column;
    type View = Board;

    fn new(_seats: u8) -> Self {
        Self { pieces: [0; 2] }
    }

    fn turn(&self) -> Turn {
        if self.line() != 0 {
            Turn::Over { winners: vec![Seat(1 - self.played() % 2)] }
        } else if self.played() == COLUMNS * ROWS {
            Turn::Over { winners: Vec::new() }
        } else {
            Turn::Of(Seat(self.played() % 2))
        }
    }

    fn legal_moves(&self) -> Vec<Column> {
        if self.line() != 0 {
            return Vec::new();
        }
        (0..COLUMNS).filter(|&column| self.height(column) < ROWS).map(Column).collect()
    }

    fn play(&mut self, Column(column): Column) {
        self.pieces[usize::from(self.played() % 2)] |= bit(column, self.height(column));
    }

    fn view(&self, _viewer: Option<Seat>) -> Board {
        let owner = |column, row| Seat(u8::from(self.pieces[1] & bit(column, row) != 0));
        let stack = |column| (0..self.height(column)).map(|row| owner(column, row)).collect();
        let cells = (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| (column, row)));
        let line = self.line();
        Board {
            columns: (0..COLUMNS).map(stack).collect(),
            line: cells.filter(|&(column, row)| line & bit(column, row) != 0).collect(),
        }
    }

    fn move_name(&self, column: &Column) -> String {
        format!("Column {column}")
    }

    /// Programs also name the columns `a` to `g`, perhaps with the row in which the piece lands.
    fn read_move(&self, written: &str) -> Option<Column> {
        let is_named = |&Column(column): &Column| {
            let square = format!("{}{}", char::from(b'a' + column), self.height(column) + 1);
            [&square, &square[..1]].iter().any(|name| name.eq_ignore_ascii_case(written))
        };
        self.legal_moves().into_iter().find(is_named)
    }

    fn judge(
        &self,
        Column(column): Column,
        thinking: &mut Thinking<'_>,
    ) -> Option<Verdict<Column>> {
        let verdict = review::judge(self.bits(), bit(column, self.height(column)), &mut || {
            thinking.has_time()
        })?;
        Some(verdict.map(|cell| Column(cell.trailing_zeros() as u8 / STRIDE)))
    }

    fn think(&self, thinking: &mut Thinking<'_>) -> Option<Column> {
        match thinking.level {
            Level::Hard => bot::choose(self.bits(), thinking)
                .map(|cell| Column(cell.trailing_zeros() as u8 / STRIDE)),
            Level::Easy | Level::Medium => thinking.search(self),
        }
    }
}

impl Column {
    /// The column `index` from the left, or the nearest one on the board.
    pub fn nearest(index: i32) -> Self {
        Self(index.clamp(0, i32::from(COLUMNS) - 1) as u8)
    }

    /// The column's number from the left, counted from 0.
    pub fn index(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0 + 1)
    }
}

impl FromStr for Column {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        match text.parse() {
            Ok(number @ 1..=COLUMNS) => Ok(Self(number - 1)),
            _ => Err(()),
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in (0..ROWS).rev() {
            f.write_str("|")?;
            for (column, stack) in (0..COLUMNS).zip(&self.columns) {
                let piece = stack.get(usize::from(row)).map_or('.', |seat| match seat {
                    Seat(0) => 'X',
                    _ => 'O',
                });
                match self.line.contains(&(column, row)) {
                    true => write!(f, "[{piece}]")?,
                    false => write!(f, " {piece} ")?,
                }
            }
            f.write_str("|\n")?;
        }
        f.write_str("+---------------------+\n  1  2  3  4  5  6  7    X moves first")
    }
}
