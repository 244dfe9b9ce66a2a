//! Games in which one seat moves at a time.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Seat, Thinking, parse_typed};
use crate::Random;

/// What comes next in a turn game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn {
    /// This seat moves.
    Of(Seat),
    /// The host draws chance, and calls [`TurnGame::deal`].
    Chance,
    /// The game is over.
    Over {
        /// Empty in a draw.
        winners: Vec<Seat>,
    },
}

/// The rules of a turn game. The value is one position.
pub trait TurnGame: Clone + Send + 'static {
    /// The name on the command line and on the wire, in lower case.
    const ID: &'static str;
    /// The name for people.
    const TITLE: &'static str;
    /// How many may play.
    const SEATS: RangeInclusive<u8>;
    /// Set this if the game has secrets or chance, and write [`deal`](Self::deal) and
    /// [`guess`](Self::guess). Guests then get views in place of positions, and there are no draw
    /// offers or takebacks. Moves are still public, and so is all chance once the game is over.
    const SECRETS: bool = false;

    /// `Display` and `FromStr` are the notation. Text is trimmed and lower-cased before parsing.
    type Move: Clone + PartialEq + Display + FromStr;
    /// What one viewer sees. `Display` draws it for a terminal.
    type View: Serialize + DeserializeOwned + Display;

    /// The opening position, for a number of seats within [`SEATS`](Self::SEATS).
    fn new(seats: u8) -> Self;

    /// Who moves, or who won.
    fn turn(&self) -> Turn;

    /// The moves open to the seat whose turn it is. None once the game is over.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// Plays one of [`legal_moves`](Self::legal_moves). Callers check first.
    fn play(&mut self, legal_move: Self::Move);

    /// The position as a seat sees it, or as a spectator does.
    fn view(&self, viewer: Option<Seat>) -> Self::View;

    /// Whether any series of moves could still end in a win for this seat. If none could, the other
    /// player's running out of time is a draw.
    fn can_win(&self, _seat: Seat) -> bool {
        true
    }

    /// Whether this seat will not move again, although the others play on. Nobody waits for its player.
    fn is_out(&self, _seat: Seat) -> bool {
        false
    }

    /// Rolls or shuffles, when the turn is [`Turn::Chance`].
    fn deal(&mut self, _random: &mut Random) {}

    /// A position that could lie behind the view of the seat that is to move. Only games with
    /// [`SECRETS`](Self::SECRETS) are asked.
    fn guess(_view: &Self::View, _random: &mut Random) -> Option<Self> {
        None
    }

    /// A computer's move. A game may replace the generic search with a better one. With secrets,
    /// `self` is only a [`guess`](Self::guess).
    fn think(&self, thinking: &mut Thinking<'_>) -> Option<Self::Move> {
        thinking.search(self)
    }

    /// Whether rules that have since been corrected allowed this move, so that records may hold it.
    #[doc(hidden)]
    fn was_once_legal(&self, _recorded: &Self::Move) -> bool {
        false
    }
}

/// A [`TurnGame`] with its types erased: moves are text and views are JSON.
pub(crate) trait TurnMatch: Send {
    fn turn(&self) -> Turn;
    fn legal_moves(&self) -> Vec<String>;
    /// Plays a move if it is legal, and gives its proper spelling.
    fn play(&mut self, typed: &str) -> Option<String>;
    /// Plays a move that a host once accepted, and says whether it could. Rules that have been
    /// corrected since may count the game as over by then, and the move still stands.
    fn replay(&mut self, recorded: &str) -> bool;
    fn can_win(&self, seat: Seat) -> bool;
    fn is_out(&self, seat: Seat) -> bool;
    fn view(&self, viewer: Option<Seat>) -> serde_json::Value;
    fn deal(&mut self, seed: &str);
    fn duplicate(&self) -> Box<dyn TurnMatch>;
}

impl<G: TurnGame> TurnMatch for G {
    fn turn(&self) -> Turn {
        G::turn(self)
    }

    fn legal_moves(&self) -> Vec<String> {
        G::legal_moves(self).iter().map(G::Move::to_string).collect()
    }

    fn play(&mut self, typed: &str) -> Option<String> {
        let parsed = parse_typed(typed);
        let legal_move = parsed.filter(|parsed| G::legal_moves(self).contains(parsed))?;
        let spelling = legal_move.to_string();
        G::play(self, legal_move);
        Some(spelling)
    }

    fn replay(&mut self, recorded: &str) -> bool {
        let is_playable = |parsed: &G::Move| {
            G::legal_moves(self).contains(parsed) || G::was_once_legal(self, parsed)
        };
        parse_typed(recorded).filter(is_playable).map(|parsed| G::play(self, parsed)).is_some()
    }

    fn can_win(&self, seat: Seat) -> bool {
        G::can_win(self, seat)
    }

    fn is_out(&self, seat: Seat) -> bool {
        G::is_out(self, seat)
    }

    fn view(&self, viewer: Option<Seat>) -> serde_json::Value {
        serde_json::to_value(G::view(self, viewer)).expect("a game's view must be JSON")
    }

    fn deal(&mut self, seed: &str) {
        G::deal(self, &mut Random::seeded(u64::from_str_radix(seed, 16).unwrap_or_default()));
    }

    fn duplicate(&self) -> Box<dyn TurnMatch> {
        Box::new(self.clone())
    }
}
