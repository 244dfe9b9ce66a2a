//! A game as a value, so that rooms need not be generic over it.

use serde::Deserialize;
use serde_json::Value;

use super::alternating::Alternating;
use super::info::{Info, info_of};
use super::move_match::MoveMatch;
use super::tick::width;
use super::{MoveGame, Options, Seat, Thinking, TickGame, TickMatch, TurnGame, Verdict};

/// A catalogue's entry: a game with its type erased.
#[derive(Clone)]
pub struct Game {
    /// What the game says of itself.
    pub info: Info,
    pub(crate) rules: Rules,
    pub(super) sides: [&'static str; 2],
    /// Draws a view as text. A browser has no terminal, and is spared this code.
    #[cfg(not(target_arch = "wasm32"))]
    draw: fn(&Value) -> Option<String>,
}

/// All that a computer's seat may know.
pub(crate) struct Known<'a> {
    pub seat: Seat,
    pub view: &'a Value,
    /// The whole position, in a game without secrets.
    pub position: Option<MoveMatch>,
}

type Think = fn(Known<'_>, &mut Thinking<'_>) -> Option<String>;
type Judge = fn(&MoveMatch, &str, &mut Thinking<'_>) -> Option<Verdict<(String, String)>>;

#[derive(Clone, Copy)]
pub(crate) enum Rules {
    Moves {
        start: fn(u8, &Options) -> MoveMatch,
        max_move: usize,
        think: Think,
        judge: Judge,
    },
    Ticks {
        start: fn(u8, &Options) -> Box<dyn TickMatch>,
        load: fn(&Value) -> Option<Box<dyn TickMatch>>,
    },
    /// The host has no rules, and keeps a log of updates that it never reads.
    Web,
}

impl Game {
    /// The entry for a turn game.
    pub const fn turns<G: TurnGame>() -> Self {
        let info = info_of!(G, is_real_time: false, has_drop_in: false, has_levels: true, has_turns: true, has_secrets: G::SECRETS);
        Self {
            sides: G::SIDES,
            ..Self::of_moves::<Alternating<G>>(info, think_turn::<G>, judge_turn::<G>)
        }
    }

    /// The entry for any other game of moves.
    pub const fn moves<G: MoveGame>() -> Self {
        assert!(G::MAX_MOVE <= super::moves::LONGEST_MOVE, "a move has at most 16 KB");
        let info = info_of!(G, is_real_time: false, has_drop_in: false, has_levels: true, has_turns: false, has_secrets: true);
        Self::of_moves::<G>(info, think_move::<G>, |_, _, _| None)
    }

    /// The entry for a tick game.
    pub const fn ticks<G: TickGame>() -> Self {
        Self {
            info: info_of!(G, is_real_time: true, has_drop_in: G::DROP_IN, has_levels: G::LEVELS, has_turns: false, has_secrets: false),
            rules: Rules::Ticks {
                start: |seats, options| Box::new(G::with_options(width::<G>(seats), options)),
                load: |view| Some(Box::new(G::deserialize(view).ok()?)),
            },
            sides: ["", ""],
            #[cfg(not(target_arch = "wasm32"))]
            draw: |view| G::deserialize(view).ok().map(|state| state.to_string()),
        }
    }

    /// The entry for a web game.
    pub const fn web(info: Info) -> Self {
        Self {
            info,
            rules: Rules::Web,
            sides: ["", ""],
            #[cfg(not(target_arch = "wasm32"))]
            draw: |_| {
                Some("This is a web game. Open the room's link in a browser to play it.".into())
            },
        }
    }

    const fn of_moves<G: MoveGame>(info: Info, think: Think, judge: Judge) -> Self {
        Self {
            info,
            rules: Rules::Moves { start: MoveMatch::new::<G>, max_move: G::MAX_MOVE, think, judge },
            sides: ["", ""],
            #[cfg(not(target_arch = "wasm32"))]
            draw: |view| G::View::deserialize(view).ok().map(|view| view.to_string()),
        }
    }

    /// The opening position, if this is a game of moves for so many seats.
    pub(crate) fn start(&self, seats: u8, options: &Options) -> Option<MoveMatch> {
        let Rules::Moves { start, .. } = self.rules else { return None };
        let options = options.or_defaults(self.info.options);
        self.info.seats.contains(&seats).then(|| start(seats, &options))
    }

    /// The longest move, in bytes.
    pub(crate) fn max_move(&self) -> usize {
        match self.rules {
            Rules::Moves { max_move, .. } => max_move,
            Rules::Ticks { .. } | Rules::Web => 0,
        }
    }

    /// How a guest says that it has these rules. Version 1 goes by the id alone.
    pub(crate) fn rules_name(&self) -> String {
        let Info { id, version, .. } = self.info;
        if version == 1 { id.into() } else { format!("{id}@{version}") }
    }

    /// Finds a game by its id as people type it: `Connect 4` is `connect4`.
    pub fn find<'a>(games: &'a [Self], typed: &str) -> Option<&'a Self> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            let kept = text.chars().filter(|c| !c.is_ascii() || c.is_ascii_alphanumeric());
            kept.map(|c| c.to_ascii_lowercase())
        }
        games.iter().find(|game| letters(game.info.id).eq(letters(typed)))
    }

    /// Draws one of this game's views as text, for a terminal.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn draw(&self, view: &Value) -> Option<String> {
        (self.draw)(view)
    }
}

fn think_move<G: MoveGame>(known: Known<'_>, thinking: &mut Thinking<'_>) -> Option<String> {
    Some(G::think(&G::View::deserialize(known.view).ok()?, known.seat, thinking)?.to_string())
}

fn think_turn<G: TurnGame>(known: Known<'_>, thinking: &mut Thinking<'_>) -> Option<String> {
    let game = match G::SECRETS {
        true => &G::guess(&G::View::deserialize(known.view).ok()?, &mut thinking.random)?,
        false => &known.position.as_ref()?.downcast::<Alternating<G>>()?.game,
    };
    Some(game.think(thinking)?.to_string())
}

fn judge_turn<G: TurnGame>(
    before: &MoveMatch,
    played: &str,
    thinking: &mut Thinking<'_>,
) -> Option<Verdict<(String, String)>> {
    let game = &before.downcast::<Alternating<G>>()?.game;
    let played = played.parse().ok().filter(|played| game.legal_moves().contains(played))?;
    Some(game.judge(played, thinking)?.map(|better| (better.to_string(), game.move_name(&better))))
}
