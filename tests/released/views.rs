//! The released views that use only public items of the page's crate.
#![cfg(feature = "views")]

use stringphone_frontend::games::{About, TurnProps, TurnView};
use stringphone_frontend::parts;

#[path = "../../target/released/frontend/src/games/othello.rs"]
pub mod othello;
#[path = "../../target/released/frontend/src/games/tictactoe.rs"]
pub mod tictactoe;
