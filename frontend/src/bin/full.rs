//! The full edition of the page. It takes over from the light one.

fn main() {
    stringphone_frontend::start(stringphone_frontend::games::catalogue::<true>());
}
