//! The light edition of the page, which a first visitor loads.

fn main() {
    stringphone_frontend::start_light(stringphone_frontend::games::catalogue::<false>());
}
