//! The worker in which computer players think.

fn main() {
    stringphone_frontend::start_computers(stringphone_shared::games::CATALOGUE);
}
