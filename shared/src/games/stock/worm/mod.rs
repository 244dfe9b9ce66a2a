//! Worm: race for treats, grow, and do not hit a wall or a body.
//!
//! The worm that ate most wins, and of equals the one that lived longest. The round ends when time
//! runs out, all are dead, or the only one alive is ahead. A worm alone plays until it dies.

mod field;

pub use field::{COUNTDOWN, Cell, Direction, Field, LAST_TICK, Worm};
