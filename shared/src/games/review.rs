//! Judges the moves of a finished match, and finds those that mattered.

use serde::{Deserialize, Serialize};

use super::{Game, Level, Playthrough, Rules, Seat, Thinking, Transcript, Verdict};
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

/// A move that costs so many points of chances is a mistake, whoever makes it.
const MISTAKE: u8 = 25;
/// A smaller cost than this is within a search's error.
const NOTICEABLE: u8 = 5;

/// Gives the indexes of the moves to mark, from each move's mover and cost. A loser who made no mistake has
/// lost in small steps, and their largest is marked.
pub fn mistakes(costs: &[(Seat, u8)], winners: &[Seat]) -> Vec<usize> {
    let is_losers_worst = |index: usize, (mover, cost): (Seat, u8)| {
        let worst = costs
            .iter()
            .enumerate()
            .filter(|(_, other)| other.0 == mover)
            .max_by_key(|(_, other)| other.1);
        !winners.is_empty()
            && !winners.contains(&mover)
            && cost >= NOTICEABLE
            && worst.is_some_and(|worst| worst.0 == index)
    };
    (0..costs.len())
        .filter(|&index| costs[index].1 >= MISTAKE || is_losers_worst(index, costs[index]))
        .collect()
}
