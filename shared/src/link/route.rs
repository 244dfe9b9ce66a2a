//! The line in which a relay tells a page's lab where its datagrams really go.

use std::net::SocketAddr;

use super::packet::{PROTOCOL, RawPacket, VERSION};

/// The two ends of a WebSocket's UDP leg. It is written like a packet, but no link accepts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    /// The socket that the relay has lent to the page.
    pub from: SocketAddr,
    /// The room's host.
    pub to: SocketAddr,
}

impl Route {
    /// Writes the line.
    pub fn encode(self) -> Vec<u8> {
        format!("{PROTOCOL}/{VERSION} route from={} to={}\n", self.from, self.to).into()
    }

    /// Reads the line, and gives `None` for any other frame.
    pub fn decode(frame: &[u8]) -> Option<Self> {
        let raw = RawPacket::split(frame).filter(|raw| raw.kind() == Ok("route"))?;
        Some(Self { from: raw.field("from")?.parse().ok()?, to: raw.field("to")?.parse().ok()? })
    }
}
