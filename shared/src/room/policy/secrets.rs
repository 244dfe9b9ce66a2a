//! Which moves a viewer is shown.

use super::situation::Situation;
use crate::games::Seat;

/// Moves of up to this many bytes always fit a snapshot.
const SHORT: usize = 16;
/// Longer moves are shown from the newest back, until they come to this many bytes.
const LONG_MOVES: usize = 8 * 1024;

/// For each move, whether the viewer is shown it.
pub fn shown_moves(situation: &Situation, viewer: Option<Seat>) -> Vec<bool> {
    let mut shown: Vec<_> = newest_first(situation, viewer).collect();
    shown.reverse();
    shown
}

/// Whether a spectator would miss any move.
pub fn hides_a_move(situation: &Situation) -> bool {
    newest_first(situation, None).any(|is_shown| !is_shown)
}

fn newest_first(situation: &Situation, viewer: Option<Seat>) -> impl Iterator<Item = bool> {
    let (is_public, mut left) =
        (situation.game().is_some_and(|game| game.info.has_turns), LONG_MOVES);
    situation.table().moves.iter().enumerate().rev().map(move |(ply, text)| {
        let is_visible =
            is_public || situation.rules.is_some_and(|rules| rules.is_visible(ply, viewer));
        let cost = if text.len() > SHORT { text.len() } else { 0 };
        let is_shown = is_visible && cost <= left;
        left -= if is_shown { cost } else { 0 };
        is_shown
    })
}
