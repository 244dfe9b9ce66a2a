//! The full edition of the page. It takes over from the light one.

use stringphone_frontend::{EXTRAS, Edition, games};

fn main() {
    Edition { views: games::catalogue::<true>(), extras: Some(EXTRAS) }.start();
}
