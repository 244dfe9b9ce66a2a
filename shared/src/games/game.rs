//! A game as a value, so that rooms need not be generic over it.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::Value;

use super::alternating::Alternating;
use super::move_match::MoveMatch;
use super::{
    GameOption, MoveGame, Options, Seat, Thinking, TickGame, TickMatch, Turn, TurnGame, Verdict,
};
use crate::Random;

/// A catalogue's entry: a game with its type erased.
#[derive(Clone)]
pub struct Game {
    /// The name on the command line and on the wire.
    pub id: &'static str,
    /// The name for people.
    pub title: &'static str,
    /// How many may play.
    pub seats: RangeInclusive<u8>,
    /// How to play, or nothing.
    pub help: &'static str,
    /// What the room's opener may choose.
    pub options: &'static [GameOption],
    /// The version of the rules.
    pub version: u32,
    pub(crate) rules: Rules,
    /// Draws a view as text. A browser has no terminal, and is spared this code.
    #[cfg(not(target_arch = "wasm32"))]
    draw: fn(&Value) -> Option<String>,
}

/// All that a computer's seat may know.
pub(crate) struct Known<'a> {
    pub seats: u8,
    pub seat: Seat,
    pub moves: &'a [String],
    pub view: &'a Value,
}

type Think = fn(Known<'_>, &mut Thinking<'_>) -> Option<String>;

/// A match from its start.
pub(crate) struct Played<'a> {
    pub seats: u8,
    pub chance: &'a [String],
    pub moves: &'a [String],
}

type Judge = fn(Played<'_>, &mut Thinking<'_>) -> Option<Verdict<(String, String)>>;

#[derive(Clone, Copy)]
pub(crate) enum Rules {
    Moves {
        start: fn(u8, &Options) -> MoveMatch,
        max_move: usize,
        shape: Shape,
        think: Option<Think>,
        judge: Option<Judge>,
    },
    Ticks {
        start: fn(u8, &Options) -> Box<dyn TickMatch>,
        load: fn(&Value) -> Option<Box<dyn TickMatch>>,
    },
}

/// What a room may assume of a game of moves.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    /// One seat moves at a time, and the moves tell all. Guests can follow it with their own rules.
    OpenTurns,
    /// One seat moves at a time, and the moves are public, so it can still have a clock.
    SecretTurns,
    General,
}

impl Game {
    /// The entry for a turn game.
    pub const fn turns<G: TurnGame>() -> Self {
        Self::of_moves::<Alternating<G>>(
            if G::SECRETS { Shape::SecretTurns } else { Shape::OpenTurns },
            think_turn::<G>,
            Some(judge_turn::<G>),
        )
    }

    /// The entry for any other game of moves.
    pub const fn moves<G: MoveGame>() -> Self {
        assert!(G::MAX_MOVE <= super::moves::LONGEST_MOVE, "a move has at most 16 KB");
        Self::of_moves::<G>(
            Shape::General,
            |known, thinking| {
                Some(
                    G::think(&G::View::deserialize(known.view).ok()?, known.seat, thinking)?
                        .to_string(),
                )
            },
            None,
        )
    }

    /// The entry for a tick game.
    pub const fn ticks<G: TickGame>() -> Self {
        Self {
            id: G::ID,
            title: G::TITLE,
            seats: G::SEATS,
            help: G::HELP,
            options: G::OPTIONS,
            version: G::VERSION,
            rules: Rules::Ticks {
                start: |seats, options| Box::new(G::with_options(seats, options)),
                load: |view| Some(Box::new(G::deserialize(view).ok()?)),
            },
            #[cfg(not(target_arch = "wasm32"))]
            draw: |view| G::deserialize(view).ok().map(|state| state.to_string()),
        }
    }

    const fn of_moves<G: MoveGame>(shape: Shape, think: Think, judge: Option<Judge>) -> Self {
        Self {
            id: G::ID,
            title: G::TITLE,
            seats: G::SEATS,
            help: G::HELP,
            options: G::OPTIONS,
            version: G::VERSION,
            rules: Rules::Moves {
                start: MoveMatch::new::<G>,
                max_move: G::MAX_MOVE,
                shape,
                think: Some(think),
                judge,
            },
            #[cfg(not(target_arch = "wasm32"))]
            draw: |view| G::View::deserialize(view).ok().map(|view| view.to_string()),
        }
    }

    /// The same entry without the code that chooses moves, for a page that leaves that to a worker.
    #[doc(hidden)]
    pub const fn without_computer(mut self) -> Self {
        if let Rules::Moves { think, judge, .. } = &mut self.rules {
            (*think, *judge) = (None, None);
        }
        self
    }

    /// Whether the game has secrets or chance, which only its host can know.
    pub fn has_secrets(&self) -> bool {
        matches!(self.rules, Rules::Moves { shape: Shape::SecretTurns | Shape::General, .. })
    }

    /// Whether one seat moves at a time, so that the game can have a clock.
    pub fn has_turns(&self) -> bool {
        matches!(self.rules, Rules::Moves { shape: Shape::OpenTurns | Shape::SecretTurns, .. })
    }

    /// The opening position, if this is a game of moves for so many seats.
    pub(crate) fn start(&self, seats: u8, options: &Options) -> Option<MoveMatch> {
        let Rules::Moves { start, .. } = self.rules else { return None };
        self.seats.contains(&seats).then(|| start(seats, &options.or_defaults(self.options)))
    }

    /// The longest move, in bytes.
    pub(crate) fn max_move(&self) -> usize {
        match self.rules {
            Rules::Moves { max_move, .. } => max_move,
            Rules::Ticks { .. } => 0,
        }
    }

    /// How a guest says that it has these rules. Version 1 goes by the id alone.
    pub(crate) fn rules_name(&self) -> String {
        if self.version == 1 { self.id.into() } else { format!("{}@{}", self.id, self.version) }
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

fn think_turn<G: TurnGame>(known: Known<'_>, thinking: &mut Thinking<'_>) -> Option<String> {
    let game = if G::SECRETS {
        G::guess(&G::View::deserialize(known.view).ok()?, &mut thinking.random)?
    } else {
        position(Played { seats: known.seats, chance: &[], moves: known.moves }, &thinking.options)?
    };
    Some(game.think(thinking)?.to_string())
}

fn judge_turn<G: TurnGame>(
    played: Played<'_>,
    thinking: &mut Thinking<'_>,
) -> Option<Verdict<(String, String)>> {
    let (last, moves) = played.moves.split_last()?;
    let game: G = position(Played { moves, ..played }, &thinking.options)?;
    let last = last.parse().ok().filter(|last| game.legal_moves().contains(last))?;
    Some(game.judge(last, thinking)?.map(|better| (better.to_string(), game.move_name(&better))))
}

fn position<G: TurnGame>(played: Played<'_>, options: &Options) -> Option<G> {
    let (mut game, mut moves, mut seeds) =
        (G::with_options(played.seats, options), played.moves.iter(), played.chance.iter());
    loop {
        if game.turn() == Turn::Chance {
            game.deal(&mut Random::seeded(u64::from_str_radix(seeds.next()?, 16).ok()?));
        } else if let Some(text) = moves.next() {
            let is_playable = |parsed: &G::Move| {
                game.legal_moves().contains(parsed) || game.was_once_legal(parsed)
            };
            let parsed = text.parse().ok().filter(is_playable)?;
            game.play(parsed);
        } else {
            return Some(game);
        }
    }
}
