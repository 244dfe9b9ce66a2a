//! Where the relay sends. A client names a room, never an address.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use stringphone_shared::room::RoomCode;

/// Maps a room to the UDP address of its host.
pub struct Directory {
    own_host: SocketAddr,
}

impl Directory {
    pub fn new(bound: SocketAddr) -> Self {
        Self { own_host: from_this_machine(bound) }
    }

    /// This relay hosts every room that it knows, and its host also explains an unknown code.
    pub fn resolve(&self, _room: Option<RoomCode>) -> SocketAddr {
        self.own_host
    }
}

/// The address at which this machine reaches a socket of its own.
pub fn from_this_machine(bound: SocketAddr) -> SocketAddr {
    match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, bound.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, bound.port()).into(),
        _ => bound,
    }
}
