//! Shows the room to a person, or to a program as JSON.

mod json;
mod printer;
mod screen;
mod status;

pub use json::Lines;
pub use printer::{Place, Printer, warn};
pub use screen::Screen;
