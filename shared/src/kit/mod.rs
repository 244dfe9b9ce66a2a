//! Checks that any game can run in its own tests. [`check`] runs them all.

mod fault;
mod networked;
mod ticks;
mod turns;

pub use fault::Fault;
pub use ticks::{check_record, check_rollback};

use crate::games::{Game, Rules};

/// Playouts for each number of seats.
const PLAYOUTS: u64 = 20;

/// The conformance kit. For each number of seats it makes random playouts, checking the notation, the
/// views, the computer's moves and determinism. Then it plays a match over a bad network.
///
/// ```
/// use stringphone_shared::games::{Game, tictactoe::TicTacToe};
///
/// static GAME: Game = Game::turns::<TicTacToe>();
/// stringphone_shared::kit::check(&GAME).unwrap();
/// ```
pub fn check(game: &'static Game) -> Result<(), Fault> {
    for seats in game.seats.clone() {
        let played = match game.rules {
            Rules::Turns { start, .. } => {
                (0..PLAYOUTS).try_for_each(|seed| turns::play_out(game, start(seats), seats, seed))
            }
            Rules::Ticks { start, load } => ticks::play_out(start(seats), load, seats, 1).map(drop),
        };
        played.map_err(|fault| Fault(format!("{} for {seats}: {fault}", game.title)))?;
    }
    networked::play_match(game)
}
