//! The one exit: all that a member learns of a room is decided in this folder.
//!
//! An outbox takes only a [`Cleared`] message, and only code in this folder can make one.

mod cleared;
mod scene;
mod update;

pub use cleared::Cleared;
pub use scene::{News, Scene, Waits};
pub use update::{Told, Update};
