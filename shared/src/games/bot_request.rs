//! A request for a computer player's move.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::game::Known;
use super::{Game, Level, Options, Rules, Seat, Thinking};
use crate::Random;

/// A computer's turn, holding only what its seat may see. It can be sent to another thread or worker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BotRequest {
    pub(crate) game: String,
    pub(crate) seats: u8,
    #[serde(default)]
    pub(crate) seat: u8,
    #[serde(default)]
    pub(crate) options: Options,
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
        let game = Game::find(games, &self.game)?;
        let Rules::Moves { think: Some(think), .. } = game.rules else { return None };
        let mut thinking = Thinking::new(self.level, random, has_time);
        thinking.options = self.options.or_defaults(game.options);
        think(
            Known {
                seats: self.seats,
                seat: Seat(self.seat),
                moves: &self.moves,
                view: &self.view,
            },
            &mut thinking,
        )
    }
}
