//! The views of the games that ship with Stringphone. They use only what any author can.

mod air_hockey;
#[cfg(feature = "chess")]
mod chess;
mod connect4;
mod liars_dice;
mod othello;
mod telephone;
mod tictactoe;
mod worm;

pub use air_hockey::HockeyView;
#[cfg(feature = "chess")]
pub use chess::ChessView;
pub use connect4::Connect4View;
pub use liars_dice::DiceView;
pub use othello::OthelloView;
pub use telephone::TelephoneView;
pub use tictactoe::TicTacToeView;
pub use worm::WormView;
