//! A turn game on the host.

use crate::games::{Seat, Turn, TurnMatch};
use crate::room::{Position, Reason, Refusal, Status};

pub(super) struct Turns {
    rules: Box<dyn TurnMatch>,
    pub moves: Vec<String>,
}

impl Turns {
    pub fn new(rules: Box<dyn TurnMatch>) -> Self {
        Self { rules, moves: Vec::new() }
    }

    /// Plays a move, and gives the winners if that ends the match.
    pub fn play(&mut self, seat: Seat, typed: &str) -> Result<Option<Vec<Seat>>, Refusal> {
        if self.rules.turn() != Turn::Of(seat) {
            return Err(
                Reason::NotYourTurn.because("It is not your turn. Wait for the other move.")
            );
        }
        let Some(spelling) = self.rules.play(typed) else {
            let legal = self.rules.legal_moves().join(" ");
            return Err(Reason::IllegalMove
                .because(format!("That move is not legal. Play one of: {legal}")));
        };
        self.moves.push(spelling);
        Ok(match self.rules.turn() {
            Turn::Over { winners } => Some(winners),
            _ => None,
        })
    }

    pub fn position(&self, status: Status, viewer: Option<Seat>) -> Position {
        Position::of(&*self.rules, self.moves.clone(), status, viewer)
    }
}
