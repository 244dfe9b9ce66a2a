//! A game of moves played from its record, with no room around it.

use serde_json::Value;

use super::move_match::TIME_UP;
use super::{Game, MoveMatch, Options, Phase, Seat, Turn};

/// Plays moves that are given as text, for replays and for judging records.
///
/// ```
/// use stringphone_shared::games::{CATALOGUE, Game, Playthrough, Seat, Turn};
///
/// let mut game = Playthrough::new(Game::find(CATALOGUE, "connect4").unwrap(), 2, &[]).unwrap();
/// assert!(game.play("4") && !game.play("9"));
/// assert_eq!(game.turn(), Turn::Of(Seat(1)));
/// ```
pub struct Playthrough {
    rules: MoveMatch,
    chance: std::vec::IntoIter<String>,
}

impl Playthrough {
    /// The opening position, if this is a turn game for so many seats. `chance` is a finished
    /// match's [`chance`](crate::room::Match::chance), which is dealt as it falls due.
    pub fn new(game: &Game, seats: u8, chance: &[String]) -> Option<Self> {
        Self::with_options(game, seats, &Options::default(), chance)
    }

    /// The opening position of a match with options.
    pub fn with_options(
        game: &Game,
        seats: u8,
        options: &Options,
        chance: &[String],
    ) -> Option<Self> {
        let rules = game.start(seats, options)?;
        let mut playthrough = Self { rules, chance: Vec::from(chance).into_iter() };
        playthrough.deal();
        Some(playthrough)
    }

    /// Plays a move for the first seat that is acting, and says whether it was legal.
    pub fn play(&mut self, typed: &str) -> bool {
        let legal = self
            .rules
            .acting()
            .first()
            .copied()
            .is_some_and(|seat| self.rules.play(seat, typed).is_ok());
        self.deal();
        legal
    }

    /// Plays a move of a finished match, even one that only an earlier release's rules allowed.
    #[doc(hidden)]
    pub fn replay(&mut self, mover: Option<Seat>, recorded: &str) -> bool {
        let is_in_turn = mover.is_none_or(|seat| match self.phase() {
            Phase::Acting { seats, deadline, .. } => {
                seats.contains(&seat) || (seat == TIME_UP.0 && deadline.is_some())
            }
            _ => false,
        });
        let is_played = is_in_turn && self.rules.replay(mover, recorded);
        self.deal();
        is_played
    }

    /// How players would write this move, if the first seat that is acting made it now.
    pub fn notation(&self, text: &str) -> String {
        self.rules
            .notation(self.rules.acting().first().copied().unwrap_or(Seat(0)), text)
            .unwrap_or_else(|| text.into())
    }

    /// Gives the game's own text for a move that is written in any of its notations. The move may not be legal.
    pub(super) fn read_move(&self, written: &str) -> Option<String> {
        self.rules.read_move(written)
    }

    /// How much of the record's chance has not been dealt yet.
    #[doc(hidden)]
    pub fn chance_left(&self) -> usize {
        self.chance.len()
    }

    /// What comes next. It is [`Turn::Chance`] only when the record's chance has run out.
    pub fn turn(&self) -> Turn {
        self.rules.turn()
    }

    /// Who may act and by when, or how the match came out.
    pub fn phase(&self) -> &Phase {
        self.rules.phase()
    }

    /// The moves that could come next.
    pub fn legal_moves(&self) -> Vec<String> {
        self.rules.acting().first().map(|&seat| self.rules.legal_moves(seat)).unwrap_or_default()
    }

    /// The game's own view.
    pub fn view(&self, viewer: Option<Seat>) -> Value {
        self.rules.view(viewer)
    }

    fn deal(&mut self) {
        while self.turn() == Turn::Chance
            && let Some(seed) = self.chance.next()
        {
            self.rules.deal(&seed);
        }
    }
}
