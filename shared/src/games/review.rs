//! A request to judge one move of a finished match.

use serde::{Deserialize, Serialize};

use super::game::Played;
use super::{Game, Level, Options, Rules, Thinking, Verdict};
use crate::Random;

/// A match up to the move that is to be judged. It can be sent to another thread or worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct ReviewRequest {
    pub game: String,
    pub seats: u8,
    pub options: Options,
    pub chance: Vec<String>,
    /// The moves so far. The last is the one to judge.
    #[serde(rename = "review")]
    pub moves: Vec<String>,
}

impl ReviewRequest {
    /// How long a driver should allow, in milliseconds.
    pub const MILLIS: u32 = 1800;

    /// Gives `None` if the verdict is not known. A better move comes as its text, and as people call it.
    pub fn solve(
        &self,
        games: &[Game],
        has_time: &mut dyn FnMut() -> bool,
    ) -> Option<Verdict<(String, String)>> {
        let game = Game::find(games, &self.game).filter(|game| game.seats.contains(&self.seats))?;
        let Rules::Moves { judge: Some(judge), .. } = game.rules else { return None };
        let mut thinking = Thinking::new(Level::Hard, Random::seeded(1), has_time);
        thinking.options = self.options.or_defaults(game.options);
        judge(Played { seats: self.seats, chance: &self.chance, moves: &self.moves }, &mut thinking)
    }
}
