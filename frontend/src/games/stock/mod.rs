//! The views of the eight games that ship.

mod air_hockey;
mod chess;
mod connect4;
mod liars_dice;
mod othello;
mod telephone;
mod tictactoe;
mod worm;

use super::view::View;

/// The views of the games that ship with Stringphone. A worker of its own has the computer players.
#[doc(hidden)]
pub const VIEWS: [View; 8] = [
    View::turns::<connect4::Connect4View>().without_computer(),
    View::ticks::<worm::WormView>(),
    View::turns::<chess::ChessView>().without_computer(),
    View::turns::<liars_dice::DiceView>().without_computer(),
    View::turns::<othello::OthelloView>().without_computer(),
    View::turns::<tictactoe::TicTacToeView>().without_computer(),
    View::ticks::<air_hockey::HockeyView>(),
    View::moves::<telephone::TelephoneView>().without_computer(),
];

/// The views of the games that ship with Stringphone. Unless `FULL`, only the smallest have their code.
pub const fn catalogue<const FULL: bool>() -> &'static [View] {
    const { &if FULL { VIEWS } else { with_code_of(&["connect4", "tictactoe", "othello"]) } }
}

/// It runs at compile time, so the other games are not in the download.
#[doc(hidden)]
pub const fn with_code_of(ids: &[&str]) -> [View; VIEWS.len()] {
    let (mut views, mut index) = (VIEWS, 0);
    while index < views.len() {
        let mut rest = ids;
        while let [id, others @ ..] = rest
            && !id.eq_ignore_ascii_case(views[index].id)
        {
            rest = others;
        }
        if rest.is_empty() {
            views[index].code = None;
        }
        index += 1;
    }
    views
}
