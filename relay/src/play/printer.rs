//! What the two forms of output have in common.

use std::net::SocketAddr;
use std::{fmt, io};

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
