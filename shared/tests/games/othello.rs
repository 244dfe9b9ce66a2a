use stringphone_shared::games::stock::othello::Othello;
use stringphone_shared::games::{Seat, Turn, TurnGame};

use crate::{after, successors};

/// A pass counts as a ply, and a finished game as one leaf.
fn perft(game: &Othello, depth: u32) -> u64 {
    if depth == 0 || game.legal_moves().is_empty() {
        return 1;
    }
    successors(game)
        .map(|next| perft(&next, depth.saturating_sub(1 + u32::from(next.turn() == game.turn()))))
        .sum()
}

/// The counts are Aart Bik's.
#[test]
fn perft_matches_the_published_counts() {
    let counts: Vec<_> = (1..=9).map(|depth| perft(&Othello::new(2), depth)).collect();
    assert_eq!(counts, [4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288]);
}

#[test]
fn a_seat_with_no_move_is_passed_over_and_the_view_says_so() {
    let game = after(Othello::new(2), "d3 c3 b3 b2 f5 a3 a1 c1");
    assert_eq!((game.turn(), game.view(None).passed), (Turn::Of(Seat(1)), Some(Seat(0))));
}
