//! The rules and the computer players, with no network.

mod air_hockey;
mod chess;
mod computers;
mod conformance;
mod connect4;
mod liars_dice;
mod othello;
mod review;
mod tictactoe;
mod worm;

use stringphone_shared::games::TurnGame;

/// The position after some moves, which must be legal.
fn after<G: TurnGame>(mut game: G, moves: &str) -> G {
    for text in moves.split_whitespace() {
        let legal = game.legal_moves().into_iter().find(|legal| legal.to_string() == text);
        game.play(legal.unwrap_or_else(|| panic!("{text} is not legal")));
    }
    game
}

fn successors<G: TurnGame>(game: &G) -> impl Iterator<Item = G> {
    game.legal_moves().into_iter().map(|legal| {
        let mut next = game.clone();
        next.play(legal);
        next
    })
}
