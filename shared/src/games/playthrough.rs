//! A turn game played from its record, with no room around it.

use serde_json::Value;

use super::{Game, Rules, Seat, Turn, TurnMatch};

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
    rules: Box<dyn TurnMatch>,
    chance: std::vec::IntoIter<String>,
}

impl Playthrough {
    /// The opening position, if this is a turn game for so many seats. `chance` is a finished
    /// match's [`chance`](crate::room::Match::chance), which is dealt as it falls due.
    pub fn new(game: &Game, seats: u8, chance: &[String]) -> Option<Self> {
        let Rules::Turns { start, .. } = game.rules else { return None };
        let rules = game.seats.contains(&seats).then(|| start(seats))?;
        let mut playthrough = Self { rules, chance: Vec::from(chance).into_iter() };
        playthrough.deal();
        Some(playthrough)
    }

    /// Plays a move, and says whether it was legal.
    pub fn play(&mut self, typed: &str) -> bool {
        let legal = self.rules.play(typed).is_some();
        self.deal();
        legal
    }

    /// Plays a move of a finished match, even one that only an earlier release's rules allowed.
    #[doc(hidden)]
    pub fn replay(&mut self, recorded: &str) -> bool {
        let is_played = self.rules.replay(recorded);
        self.deal();
        is_played
    }

    /// What comes next. It is [`Turn::Chance`] only when the record's chance has run out.
    pub fn turn(&self) -> Turn {
        self.rules.turn()
    }

    /// The moves that could come next.
    pub fn legal_moves(&self) -> Vec<String> {
        self.rules.legal_moves()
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
