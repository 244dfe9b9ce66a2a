//! The two ends of a couch game's controllers. Both ride on a [`Guest`](super::Guest), which carries their messages.

mod control;
mod phone;
mod screen;

pub use control::Control;
pub use phone::Pad;
pub use screen::{PadEvent, Pads};
