//! The games that ship with Stringphone. They use only what any author can, and nothing depends on them.

pub mod air_hockey;
#[cfg(feature = "chess")]
pub mod chess;
pub mod connect4;
pub mod liars_dice;
pub mod othello;
pub mod telephone;
pub mod tictactoe;
pub mod worm;

use crate::games::Game;

/// All of the stock games.
pub const CATALOGUE: &[Game] = &[
    Game::turns::<connect4::Connect4>(),
    Game::ticks::<worm::Field>(),
    Game::turns::<tictactoe::TicTacToe>(),
    Game::turns::<othello::Othello>(),
    #[cfg(feature = "chess")]
    Game::turns::<chess::Chess>(),
    Game::turns::<liars_dice::LiarsDice>(),
    Game::ticks::<air_hockey::AirHockey>(),
    Game::moves::<telephone::Telephone>(),
];
