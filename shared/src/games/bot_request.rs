//! A request for a computer player's move.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::game::Known;
use super::{Game, Level, Playthrough, Rules, Seat, Thinking, Transcript};
use crate::Random;

/// A computer's turn, holding only what its seat may see. It can be sent to another thread or worker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BotRequest {
    pub(crate) game: String,
    seat: Seat,
    level: Level,
    transcript: Transcript,
    view: Value,
}

impl BotRequest {
    /// How long a driver should allow, in milliseconds. With the host's pause it makes a second.
    pub const MILLIS: u32 = 650;

    /// In a game with secrets, the computer is told only its view.
    pub(crate) fn new(
        game: &Game,
        transcript: Transcript,
        seat: Seat,
        view: Value,
        level: Level,
    ) -> Self {
        let transcript = match game.info.has_secrets {
            true => Transcript { chance: Vec::new(), ..transcript.up_to(0) },
            false => transcript,
        };
        Self { game: game.info.id.into(), seat, level, transcript, view }
    }

    /// Chooses a move, thinking while `has_time` says so.
    pub fn solve(
        &self,
        games: &[Game],
        random: Random,
        has_time: &mut dyn FnMut() -> bool,
    ) -> Option<String> {
        let game = Game::find(games, &self.game)?;
        let Rules::Moves { think, .. } = game.rules else { return None };
        let mut thinking = Thinking::new(self.level, random, has_time);
        thinking.options = self.transcript.options.or_defaults(game.info.options);
        let position = match game.info.has_secrets {
            true => None,
            false => Some(Playthrough::of(game, &self.transcript)?.rules),
        };
        think(Known { seat: self.seat, view: &self.view, position }, &mut thinking)
    }
}
