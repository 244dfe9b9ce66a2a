//! The edition of the page for a guest who is invited to Liar's Dice.

use stringphone_frontend::games::{VIEWS, View, with_code_of};

fn main() {
    static EDITION: [View; VIEWS.len()] = with_code_of(&["liars-dice"]);
    stringphone_frontend::start_light(&EDITION);
}
