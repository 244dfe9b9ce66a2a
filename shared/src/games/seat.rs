//! Seats, and whose turn it is.

use serde::{Deserialize, Serialize};

/// A player's place in one match, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    /// The index into a list that has an entry for each seat.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What comes next in a turn game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    /// This seat moves.
    Of(Seat),
    /// The host draws chance, and calls [`TurnGame::deal`](super::TurnGame::deal).
    Chance,
    /// The game is over.
    Over {
        /// The list is empty in a draw.
        winners: Vec<Seat>,
    },
}
