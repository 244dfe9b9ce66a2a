//! A request to judge one move of a finished match.

use serde::{Deserialize, Serialize};

use super::{Game, Level, Playthrough, Rules, Thinking, Transcript, Verdict};
use crate::Random;

/// A move to be judged. It can be sent to another thread or worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReviewRequest {
    /// The game's id.
    pub game: String,
    /// The match before the move.
    pub before: Transcript,
    /// The move, in the game's notation.
    pub played: String,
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
        let game = Game::find(games, &self.game)?;
        let Rules::Moves { judge, .. } = game.rules else { return None };
        let mut thinking = Thinking::new(Level::Hard, Random::seeded(1), has_time);
        thinking.options = self.before.options.or_defaults(game.info.options);
        judge(&Playthrough::of(game, &self.before)?.rules, &self.played, &mut thinking)
    }
}
