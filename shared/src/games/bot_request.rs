//! A request for a computer player's move.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Game, Level, Rules, Thinking};
use crate::Random;

/// A computer's turn, holding only what its seat may see. It can be sent to another thread or worker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BotRequest {
    pub(crate) game: String,
    pub(crate) seats: u8,
    pub(crate) level: Level,
    pub(crate) moves: Vec<String>,
    pub(crate) view: Value,
}

impl BotRequest {
    /// How long a driver should allow, in milliseconds. With the host's pause it makes a second.
    pub const MILLIS: u32 = 650;

    /// Chooses a move, thinking while `has_time` says so.
    pub fn solve(
        &self,
        games: &[Game],
        random: Random,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Option<String> {
        match Game::find(games, &self.game)?.rules {
            Rules::Turns { think, .. } => {
                let mut thinking = Thinking::new(self.level, random, has_time);
                think?(self.seats, &self.moves, &self.view, &mut thinking)
            }
            Rules::Ticks { .. } => None,
        }
    }
}
