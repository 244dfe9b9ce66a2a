//! Stringphone's own page.

use stringphone_frontend::games::View;
use stringphone_frontend::games::stock::*;
use stringphone_frontend::split;

fn main() {
    stringphone_frontend::start(&[
        split!(connect4, View::turns::<Connect4View>()),
        split!(worm, View::ticks::<WormView>()),
        split!(tictactoe, View::turns::<TicTacToeView>()),
        split!(othello, View::turns::<OthelloView>()),
        split!(chess, View::turns::<ChessView>()),
        split!(liars_dice, View::turns::<DiceView>()),
        split!(air_hockey, View::ticks::<HockeyView>()),
        split!(telephone, View::moves::<TelephoneView>()),
    ]);
}
