//! What the two forms of output have in common.

use std::io;

use stringphone_shared::room::{ChatLine, Snapshot, TickState, Token};

/// Shows a room to a person or to a program.
pub trait Printer {
    fn changed(&mut self, room: &Snapshot, token: &Token) -> io::Result<()>;
    fn ticked(&mut self, room: &Snapshot, state: &TickState) -> io::Result<()>;
    fn said(&mut self, line: &ChatLine) -> io::Result<()>;
    fn error(&mut self, message: &str) -> io::Result<()>;
}
