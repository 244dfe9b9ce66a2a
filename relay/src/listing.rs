//! What a site's author has said of it.

use stringphone_shared::games::Game;

#[derive(Clone, Copy)]
pub struct Listing {
    pub name: &'static str,
    /// The default store is in a folder that is named after this.
    pub folder: &'static str,
    pub games: &'static [Game],
    /// Each game's id with the name of its chunk of code, where that is not the id.
    pub chunks: &'static [(&'static str, &'static str)],
}
