//! A game of moves played from its record, with no room around it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::move_match::{TAKEN_BACK, TIME_UP};
use super::{Game, MoveMatch, Options, Phase, Seat, Turn};

/// All that leads a game of moves to a position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transcript {
    /// How many play.
    pub seats: u8,
    /// The match's options.
    pub options: Options,
    /// The seeds of its [`chance`](crate::room::Match::chance), which are dealt as they fall due.
    pub chance: Vec<String>,
    /// The moves, in the game's notation.
    pub moves: Vec<String>,
    /// The seat that made each move. A game with turns needs none.
    pub movers: Vec<Seat>,
}

/// The position that a transcript leads to.
///
/// ```
/// use stringphone_shared::games::{CATALOGUE, Game, Playthrough, Seat, Transcript, Turn};
///
/// let transcript = Transcript { seats: 2, moves: vec!["4".into()], ..Transcript::default() };
/// let position = Playthrough::of(Game::find(CATALOGUE, "connect4").unwrap(), &transcript).unwrap();
/// assert_eq!(position.turn(), Turn::Of(Seat(1)));
/// ```
pub struct Playthrough {
    pub(crate) rules: MoveMatch,
    /// How many of the transcript's seeds have been dealt.
    pub(crate) dealt: usize,
}

impl Transcript {
    /// The same match after at most so many moves.
    pub fn up_to(&self, ply: usize) -> Self {
        let mut start = self.clone();
        start.moves.truncate(ply);
        start.movers.truncate(ply);
        start
    }
}

impl Playthrough {
    /// Gives `None` if this game cannot have gone that way.
    pub fn of(game: &Game, transcript: &Transcript) -> Option<Self> {
        Self::watch(game, transcript, &mut |_, _, _| {})
    }

    /// Also shows `watcher` each move with its mover, and the position before it.
    pub fn watch(
        game: &Game,
        Transcript { seats, options, chance, moves, movers }: &Transcript,
        watcher: &mut dyn FnMut(&Self, Seat, &str),
    ) -> Option<Self> {
        let mut position = Self { rules: game.start(*seats, options)?, dealt: 0 };
        position.deal(chance);
        for (ply, text) in moves.iter().enumerate() {
            let recorded = movers.get(ply).copied().filter(|_| !game.info.has_turns);
            let mover = recorded.unwrap_or(position.rules.mover());
            watcher(&position, mover, text);
            // If a match with secrets was cut short, its last deal stays secret, and so do the moves after it.
            if position.turn() != Turn::Chance {
                let is_in_turn = recorded.is_none_or(|seat| position.may_act(seat));
                (is_in_turn && position.rules.replay(mover, text)).then_some(())?;
                position.deal(chance);
            }
        }
        Some(position)
    }

    /// How players would write this move, if this seat made it now.
    pub fn notation(&self, seat: Seat, text: &str) -> String {
        self.rules.notation(seat, text).unwrap_or_else(|| text.into())
    }

    /// What comes next. It is [`Turn::Chance`] only when the transcript's chance has run out.
    pub fn turn(&self) -> Turn {
        self.rules.turn()
    }

    /// The game's own view.
    pub fn view(&self, viewer: Option<Seat>) -> Value {
        self.rules.view(viewer)
    }

    fn may_act(&self, seat: Seat) -> bool {
        let Phase::Acting { seats, deadline, .. } = self.rules.phase() else { return false };
        seats.contains(&seat)
            || seat == TAKEN_BACK
            || (seat == TIME_UP.0 && (deadline.is_some() || self.rules.skips_absent()))
    }

    fn deal(&mut self, seeds: &[String]) {
        while let Some(seed) = seeds.get(self.dealt).filter(|_| self.turn() == Turn::Chance) {
            self.rules.deal(seed);
            self.dealt += 1;
        }
    }
}
