//! Which moves a viewer is shown.

use super::situation::Situation;
use crate::games::{Game, Seat};
use crate::room::wire::snapshot::HIDDEN_MOVE;

/// Moves of up to this many bytes always fit a snapshot.
const SHORT: usize = 16;
/// Longer moves are shown from the newest back, until they come to this many bytes.
const LONG_MOVES: usize = 8 * 1024;

pub fn moves_for(situation: &Situation, viewer: Option<Seat>) -> Vec<String> {
    let (mut moves, mut left) = (Vec::new(), LONG_MOVES);
    let is_public = situation.game().is_some_and(Game::has_turns);
    for (ply, text) in situation.table().moves.iter().enumerate().rev() {
        let is_visible =
            is_public || situation.rules.is_some_and(|rules| rules.is_visible(ply, viewer));
        let cost = if text.len() > SHORT { text.len() } else { 0 };
        let is_shown = is_visible && cost <= left;
        left -= if is_shown { cost } else { 0 };
        moves.push(if is_shown { text.clone() } else { HIDDEN_MOVE.into() });
    }
    moves.reverse();
    moves
}
