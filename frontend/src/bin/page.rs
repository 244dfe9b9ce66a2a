//! The light edition of the page, which a first visitor loads.

use stringphone_frontend::{Edition, games};

fn main() {
    Edition { views: games::catalogue::<false>(), extras: None }.start();
}
