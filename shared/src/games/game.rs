//! A game as a value, so that rooms need not be generic over it.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::Value;

use super::{Thinking, TickGame, TickMatch, TurnGame, TurnMatch};

/// A catalogue's entry: a game with its type erased.
#[derive(Clone)]
pub struct Game {
    /// The name on the command line and on the wire.
    pub id: &'static str,
    /// The name for people.
    pub title: &'static str,
    /// How many may play.
    pub seats: RangeInclusive<u8>,
    pub(crate) rules: Rules,
    /// A browser has no terminal, and is spared the code.
    #[cfg(not(target_arch = "wasm32"))]
    draw: fn(&Value) -> Option<String>,
}

/// Chooses a computer's move from the number of seats, the moves so far, and the mover's view.
type Think = fn(u8, &[String], &Value, &mut Thinking<'_>) -> Option<String>;

#[derive(Clone, Copy)]
pub(crate) enum Rules {
    Turns { start: fn(u8) -> Box<dyn TurnMatch>, secrets: bool, think: Option<Think> },
    Ticks { start: fn(u8) -> Box<dyn TickMatch>, load: fn(&Value) -> Option<Box<dyn TickMatch>> },
}

impl Game {
    /// The entry for a turn game.
    pub const fn turns<G: TurnGame>() -> Self {
        Self {
            id: G::ID,
            title: G::TITLE,
            seats: G::SEATS,
            rules: Rules::Turns {
                start: |seats| Box::new(G::new(seats)),
                secrets: G::SECRETS,
                think: Some(think::<G>),
            },
            #[cfg(not(target_arch = "wasm32"))]
            draw: |view| G::View::deserialize(view).ok().map(|view| view.to_string()),
        }
    }

    /// The entry for a tick game.
    pub const fn ticks<G: TickGame>() -> Self {
        Self {
            id: G::ID,
            title: G::TITLE,
            seats: G::SEATS,
            rules: Rules::Ticks {
                start: |seats| Box::new(G::new(seats)),
                load: |view| Some(Box::new(G::deserialize(view).ok()?)),
            },
            #[cfg(not(target_arch = "wasm32"))]
            draw: |view| G::deserialize(view).ok().map(|state| state.to_string()),
        }
    }

    /// The same entry without the code that chooses moves, for a page that leaves that to a worker.
    #[doc(hidden)]
    pub const fn without_computer(mut self) -> Self {
        if let Rules::Turns { think, .. } = &mut self.rules {
            *think = None;
        }
        self
    }

    /// Whether it has secrets or chance, which only its host can know.
    pub fn has_secrets(&self) -> bool {
        matches!(self.rules, Rules::Turns { secrets: true, .. })
    }

    /// Whether it is a tick game.
    pub fn is_real_time(&self) -> bool {
        matches!(self.rules, Rules::Ticks { .. })
    }

    /// Finds a game by its id as people type it: `Connect 4` is `connect4`.
    pub fn find<'a>(games: &'a [Self], typed: &str) -> Option<&'a Self> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            let kept = text.chars().filter(|c| !c.is_ascii() || c.is_ascii_alphanumeric());
            kept.map(|c| c.to_ascii_lowercase())
        }
        games.iter().find(|game| letters(game.id).eq(letters(typed)))
    }

    /// Draws one of this game's views as text, for a terminal.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn draw(&self, view: &Value) -> Option<String> {
        (self.draw)(view)
    }
}

fn think<G: TurnGame>(
    seats: u8,
    moves: &[String],
    view: &Value,
    thinking: &mut Thinking<'_>,
) -> Option<String> {
    let game = if G::SECRETS {
        G::guess(&G::View::deserialize(view).ok()?, &mut thinking.random)?
    } else {
        let mut game = G::new(seats);
        moves.iter().all(|text| game.replay(text)).then_some(())?;
        game
    };
    Some(game.think(thinking)?.to_string())
}
