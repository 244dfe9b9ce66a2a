//! Computer players for turn games. `exact` and `mcts` play any game; the others each play one.

pub(super) mod chess;
pub(super) mod connect4;
mod exact;
pub(super) mod liars_dice;
mod mcts;
pub(super) mod solver;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Game, Level, Rules, TurnGame, TurnMatch};
use crate::Random;

/// What a computer has to work with for one move.
#[non_exhaustive]
pub struct Thinking<'a> {
    /// How well to play.
    pub level: Level,
    /// For guesses, and for variety.
    pub random: Random,
    has_time: &'a mut dyn FnMut() -> bool,
}

impl<'a> Thinking<'a> {
    /// The search goes on while `has_time` says so. A driver looks at its clock there, and a test counts.
    pub fn new(level: Level, random: Random, has_time: &'a mut dyn FnMut() -> bool) -> Self {
        Self { level, random, has_time }
    }

    /// Whether to go on. Ask about every 100 microseconds.
    pub fn has_time(&mut self) -> bool {
        (self.has_time)()
    }

    /// The move of the generic search, which knows a game only through its trait.
    pub fn search<G: TurnGame>(&mut self, game: &G) -> Option<G::Move> {
        let is_open_duel = !G::SECRETS && G::SEATS == (2..=2);
        let proven = (self.level == Level::Hard && is_open_duel).then(|| exact::choose(game, self));
        proven.flatten().or_else(|| mcts::choose(game, self))
    }
}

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
                think?(self, &mut Thinking::new(self.level, random, has_time))
            }
            Rules::Ticks { .. } => None,
        }
    }
}

pub(super) fn think<G: TurnGame>(
    request: &BotRequest,
    thinking: &mut Thinking<'_>,
) -> Option<String> {
    let game = if G::SECRETS {
        G::guess(&G::View::deserialize(&request.view).ok()?, &mut thinking.random)?
    } else {
        let mut game = G::new(request.seats);
        request.moves.iter().all(|text| game.replay(text)).then_some(())?;
        game
    };
    Some(game.think(thinking)?.to_string())
}

fn shuffled<T>(mut items: Vec<T>, random: &mut Random) -> Vec<T> {
    for last in 1..items.len() {
        items.swap(last, random.below(last as u32 + 1) as usize);
    }
    items
}
