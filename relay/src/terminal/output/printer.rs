//! What the two forms of output have in common.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::net::SocketAddr;

use stringphone_shared::room::{ChatLine, Snapshot, TickState, Token};

/// Where a room can be found.
pub enum Place {
    Udp(SocketAddr),
    /// The address of a site's page.
    Site(String),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Udp(address) => address.fmt(f),
            Self::Site(site) => site.fmt(f),
        }
    }
}

/// Shows a room to a person or to a program.
pub trait Printer {
    fn changed(&mut self, room: &Snapshot, place: &Place, token: &Token) -> io::Result<()>;
    fn ticked(&mut self, room: &Snapshot, state: &TickState) -> io::Result<()>;
    fn said(&mut self, line: &ChatLine) -> io::Result<()>;
    fn error(&mut self, message: &str) -> io::Result<()>;
}

pub fn print(text: &str) -> io::Result<()> {
    write_lines(io::stdout().lock(), text)
}

pub fn warn(text: &str) -> io::Result<()> {
    write_lines(io::stderr().lock(), text)
}

/// A terminal in raw mode needs a carriage return at each line's end.
fn write_lines(mut out: impl Write + IsTerminal, text: &str) -> io::Result<()> {
    let end = if out.is_terminal() { "\r\n" } else { "\n" };
    out.write_all((text.replace('\n', end) + end).as_bytes())
}
