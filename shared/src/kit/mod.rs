//! Checks that any game can run in its own tests. [`check`] runs them all.

mod fault;
mod moves;
mod networked;
mod ticks;
mod trace;

pub use fault::Fault;
pub use ticks::{check_record, check_rollback};
pub use trace::{check_trace, trace};

use crate::games::{Game, OptionKind, Options, Rules};
use crate::room::guard;

/// Playouts for each number of seats.
const PLAYOUTS: u64 = 20;

/// The conformance kit. For each number of seats it makes random playouts, checking the notation, the
/// views, the computer's moves, determinism, secrets and deadlines. It does so with each option at its
/// extremes, too. Then it plays a match over a bad network.
///
/// ```
/// use stringphone_shared::games::{Game, stock::tictactoe::TicTacToe};
///
/// static GAME: Game = Game::turns::<TicTacToe>();
/// stringphone_shared::kit::check(&GAME).unwrap();
/// ```
pub fn check(game: &'static Game) -> Result<(), Fault> {
    for seats in game.info.seats.clone() {
        play_out(game, seats, &Options::default(), PLAYOUTS)
            .map_err(|fault| Fault(format!("{} for {seats}: {fault}", game.info.title)))?;
    }
    for option in game.info.options {
        let values = match option.kind {
            OptionKind::Choice { choices, .. } => choices.iter().map(ToString::to_string).collect(),
            OptionKind::Number { min, max, .. } => vec![min.to_string(), max.to_string()],
            OptionKind::Switch { default } => vec![(!default).to_string()],
        };
        for value in values {
            play_out(
                game,
                *game.info.seats.end(),
                &Options::default().with(option.name, &value),
                2,
            )
            .map_err(|fault| {
                Fault(format!("{} with {}={value}: {fault}", game.info.title, option.name))
            })?;
        }
    }
    networked::play_match(game)
}

fn play_out(game: &Game, seats: u8, options: &Options, playouts: u64) -> Result<(), Fault> {
    match game.rules {
        Rules::Moves { .. } => {
            (0..playouts).try_for_each(|seed| moves::play_out(game, seats, options, seed))
        }
        Rules::Web => Err(Fault("a web game has no rules to check".into())),
        Rules::Ticks { start, load } => guard(|| {
            ticks::play_out(start(seats, &options.or_defaults(game.info.options)), load, seats, 1)
                .map(drop)
        })
        .unwrap_or_else(|cause| Err(Fault(format!("the rules panic: {cause}")))),
    }
}
