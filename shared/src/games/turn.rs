//! Games in which one seat moves at a time.

use std::fmt::Display;
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::info::declare_info;
use super::search::{self, exact, mcts};
use super::{Level, Options, Seat, Standings, Turn, Verdict};
use crate::Random;

/// The rules of a turn game. The value is one position.
pub trait TurnGame: Clone + Send + 'static {
    declare_info!();
    /// Set this if the game has secrets or chance, and write [`deal`](Self::deal) and
    /// [`guess`](Self::guess). Guests then get views in place of positions. There are draw offers and
    /// takebacks only while all views are the same, and chance has come only before the first move.
    /// Moves are still public, and so is all chance once the game is over.
    const SECRETS: bool = false;
    /// What a record's tags call the first seat and the second.
    const SIDES: [&'static str; 2] = ["White", "Black"];

    /// `Display` and `FromStr` are the notation. Text is trimmed and lower-cased before parsing.
    type Move: Clone + PartialEq + Display + FromStr;
    /// What one viewer sees. `Display` draws it for a terminal.
    type View: Serialize + DeserializeOwned + Display;

    /// The opening position, for a number of seats within [`SEATS`](Self::SEATS).
    fn new(seats: u8) -> Self;

    /// The opening position, for a game with [`OPTIONS`](Self::OPTIONS).
    fn with_options(seats: u8, _options: &Options) -> Self {
        Self::new(seats)
    }

    /// Who moves, or who won.
    fn turn(&self) -> Turn;

    /// The moves open to the seat whose turn it is. There are none once the game is over.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// Plays one of [`legal_moves`](Self::legal_moves). Callers check first.
    fn play(&mut self, legal_move: Self::Move);

    /// The position as a seat sees it, or as a spectator does.
    fn view(&self, viewer: Option<Seat>) -> Self::View;

    /// Places, scores or teams, once the game is over, if there is more to say than who won.
    fn standings(&self) -> Option<Standings> {
        None
    }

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

    /// A legal move as players write it in a list of moves.
    fn notation(&self, legal_move: &Self::Move) -> String {
        legal_move.to_string()
    }

    /// A legal move as it is named at the start of a sentence.
    fn move_name(&self, legal_move: &Self::Move) -> String {
        self.notation(legal_move)
    }

    /// Reads a move from a record that is in another notation than the one that `Move` parses.
    fn read_move(&self, _written: &str) -> Option<Self::Move> {
        None
    }

    /// Judges a legal move, for a review. It gives `None` if that cannot be done in time. A game may
    /// replace the generic search with a better one.
    fn judge(
        &self,
        played: Self::Move,
        thinking: &mut Thinking<'_>,
    ) -> Option<Verdict<Self::Move>> {
        let Turn::Of(seat) = self.turn() else { return None };
        let is_open_duel = !Self::SECRETS && Self::SEATS == (2..=2);
        let view = self.view(Some(seat));
        let guess =
            |random: &mut Random| Self::SECRETS.then(|| Self::guess(&view, random)).flatten();
        (is_open_duel.then(|| exact::judge(self, seat, played.clone())).flatten())
            .or_else(|| mcts::judge(self, guess, played, &mut thinking.random, thinking.has_time))
    }

    /// Whether these rules allowed this move before they were corrected, so that stored matches may contain it.
    fn was_once_legal(&self, _recorded: &Self::Move) -> bool {
        false
    }
}

/// What a computer has to work with for one move.
#[non_exhaustive]
pub struct Thinking<'a> {
    /// How well to play.
    pub level: Level,
    /// The source of guesses, and of variety.
    pub random: Random,
    /// The match's options.
    pub options: Options,
    has_time: &'a mut dyn FnMut() -> bool,
}

impl<'a> Thinking<'a> {
    /// The search goes on while `has_time` says so. A driver reads its clock there, and a test
    /// counts the calls.
    pub fn new(level: Level, random: Random, has_time: &'a mut dyn FnMut() -> bool) -> Self {
        Self { level, random, options: Options::default(), has_time }
    }

    /// Whether the search may go on. Ask about once every 100 microseconds.
    pub fn has_time(&mut self) -> bool {
        (self.has_time)()
    }

    /// The move of the generic search, which knows a game only through its trait.
    pub fn search<G: TurnGame>(&mut self, game: &G) -> Option<G::Move> {
        let Turn::Of(seat) = game.turn() else { return None };
        let is_open_duel = !G::SECRETS && G::SEATS == (2..=2);
        if self.level == Level::Hard
            && is_open_duel
            && let Some(proven) = exact::choose(game, seat, &mut self.random)
        {
            return Some(proven);
        }
        let view = game.view(Some(seat));
        let guess = |random: &mut Random| G::SECRETS.then(|| G::guess(&view, random)).flatten();
        mcts::choose(game, guess, self.level, &mut self.random, self.has_time)
    }
}

impl<G: TurnGame> search::Searchable for G {
    type Move = G::Move;

    fn turn(&self) -> Turn {
        G::turn(self)
    }

    fn legal_moves(&self) -> Vec<G::Move> {
        G::legal_moves(self)
    }

    fn play(&mut self, legal_move: G::Move) {
        G::play(self, legal_move);
    }

    fn deal(&mut self, random: &mut Random) {
        G::deal(self, random);
    }
}
