//! The edition of the page for a guest who is invited to Worm.

use stringphone_frontend::games::{VIEWS, View, with_code_of};

fn main() {
    static EDITION: [View; VIEWS.len()] = with_code_of(&["worm"]);
    stringphone_frontend::start_light(&EDITION);
}
