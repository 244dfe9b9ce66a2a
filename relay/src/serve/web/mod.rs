//! Web games: folders and archives that the operator installs, served from an origin of their own.

mod files;
mod game;
mod keys;
mod library;
mod manifest;
mod routes;
mod served;

pub use game::WebGame;
pub use library::find;
pub use routes::router;
