//! The board of a web game: its frame, and the room's end of the messages that pass through it.
//!
//! The game is not trusted. It runs on another origin, and all that it says is checked or shown as text.

mod board;
mod frame;
mod offer;
mod setup;

pub use board::board;
