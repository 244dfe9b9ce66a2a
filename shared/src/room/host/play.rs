//! The game's own state. It is never stored, since the moves and the seeds lead back to it.

use super::round::Round;
use crate::games::{Game, Rules, Turn, TurnMatch};
use crate::room::state::Table;

pub enum Play {
    Turns(Box<dyn TurnMatch>),
    Ticks(Box<Round>),
}

impl Play {
    /// Gives `None` if there is no such game, or if it cannot have come to this.
    pub fn of(games: &[Game], table: &Table) -> Option<Self> {
        let (game, seats) = (Game::find(games, &table.setup.game)?, table.seats());
        let fits = game.seats.contains(&seats) && table.players.len() <= seats.into();
        match fits.then_some(game.rules)? {
            Rules::Ticks { start, .. } => {
                Some(Self::Ticks(Box::new(Round::new(table.number, start(seats), seats))))
            }
            Rules::Turns { start, .. } => {
                let (mut rules, mut moves, mut seeds) =
                    (start(seats), table.moves.iter(), table.seeds.iter());
                loop {
                    match (rules.turn() == Turn::Chance).then(|| seeds.next()).flatten() {
                        Some(seed) => rules.deal(seed),
                        None if let Some(text) = moves.next() => rules.replay(text).then_some(())?,
                        None => return Some(Self::Turns(rules)),
                    }
                }
            }
        }
    }

    pub fn rules(&self) -> Option<&dyn TurnMatch> {
        match self {
            Self::Turns(rules) => Some(&**rules),
            Self::Ticks(_) => None,
        }
    }

    pub fn round(&self) -> Option<&Round> {
        match self {
            Self::Turns(_) => None,
            Self::Ticks(round) => Some(round),
        }
    }
}
