use std::collections::HashSet;

use stringphone_shared::games::stock::tictactoe::TicTacToe;
use stringphone_shared::games::{Turn, TurnGame};

#[test]
fn games_and_positions_match_the_published_counts() {
    let (mut results, mut positions, mut open) = ([0; 3], HashSet::new(), vec![TicTacToe::new(2)]);
    while let Some(game) = open.pop() {
        if let Turn::Over { winners } = game.turn() {
            results[winners.first().map_or(2, |seat| seat.index())] += 1;
        }
        open.extend(crate::successors(&game));
        positions.insert(game);
    }
    assert_eq!((results, positions.len()), ([131_184, 77_904, 46_080], 5478));
}
