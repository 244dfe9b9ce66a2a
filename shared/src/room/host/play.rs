//! The game's own state. The moves and the seeds lead back to it, or in a round the state that was last saved.

use super::round::Round;
use crate::games::{Game, MoveMatch, Playthrough, Rules};
use crate::room::state::Table;
use crate::room::wire::outcome::Ending;

pub enum Play {
    Moves(MoveMatch),
    Ticks(Box<Round>),
    Web,
    /// The rules are not run for this match, for this reason.
    Closed(Ending),
}

impl Play {
    pub fn of(games: &[Game], table: &Table) -> Self {
        match table.ending {
            Some(cause @ (Ending::Fault | Ending::RulesChanged)) => Self::Closed(cause),
            _ => Self::replay(games, table).unwrap_or(Self::Closed(Ending::RulesChanged)),
        }
    }

    /// Gives `None` if the games have no such rules, or if those cannot have come to this.
    fn replay(games: &[Game], table: &Table) -> Option<Self> {
        let (setup, seats) = (&table.setup, table.seats());
        let fits = |game: &&Game| {
            game.info.version == setup.version
                && game.info.seats.contains(&seats)
                && table.players.len() <= seats.into()
        };
        let game = Game::find(games, &setup.game).filter(fits)?;
        if game.info.is_web {
            return Some(Self::Web);
        }
        if let Rules::Ticks { start, load } = game.rules {
            let (tick, rules) = match &table.saved {
                Some((tick, state)) => (*tick, load(state)?),
                None => (0, start(seats, &setup.options.or_defaults(game.info.options))),
            };
            return Some(Self::Ticks(Box::new(Round::new(table.number, rules, tick, seats))));
        }
        let rules = Playthrough::of(game, &table.transcript())?.rules;
        (rules.plies() == table.moves.len()).then_some(Self::Moves(rules))
    }

    pub fn rules(&self) -> Option<&MoveMatch> {
        if let Self::Moves(rules) = self { Some(rules) } else { None }
    }

    pub fn round(&self) -> Option<&Round> {
        if let Self::Ticks(round) = self { Some(round) } else { None }
    }

    pub fn closed(&self) -> Option<Ending> {
        if let Self::Closed(cause) = self { Some(*cause) } else { None }
    }
}
