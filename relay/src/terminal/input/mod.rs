//! Turns keys, or the lines of a pipe, into commands.

mod keyboard;
mod script;

pub use keyboard::{Input, RawMode};
pub use script::Script;
