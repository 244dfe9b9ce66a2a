//! Which moves a viewer is shown.

use super::situation::Situation;
use crate::games::{Game, Seat};
use crate::room::wire::snapshot::HIDDEN_MOVE;

/// Moves of up to this many bytes always fit a snapshot.
const SHORT: usize = 16;
/// Longer moves are shown from the newest back, until they come to this many bytes.
const LONG_MOVES: usize = 8 * 1024;

pub fn moves_for(situation: &Situation, viewer: Option<Seat>) -> Vec<String> {
    let shown = newest_first(situation, viewer).map(|text| text.unwrap_or(HIDDEN_MOVE).to_owned());
    let mut moves: Vec<_> = shown.collect();
    moves.reverse();
    moves
}

/// Whether a spectator would miss any move.
pub fn hides_a_move(situation: &Situation) -> bool {
    newest_first(situation, None).any(|text| text.is_none())
}

/// Gives `None` for a move that the viewer is not shown.
fn newest_first<'a>(
    situation: &'a Situation,
    viewer: Option<Seat>,
) -> impl Iterator<Item = Option<&'a str>> {
    let (is_public, mut left) = (situation.game().is_some_and(Game::has_turns), LONG_MOVES);
    situation.table().moves.iter().enumerate().rev().map(move |(ply, text)| {
        let is_visible =
            is_public || situation.rules.is_some_and(|rules| rules.is_visible(ply, viewer));
        let cost = if text.len() > SHORT { text.len() } else { 0 };
        let is_shown = is_visible && cost <= left;
        left -= if is_shown { cost } else { 0 };
        is_shown.then_some(text.as_str())
    })
}
