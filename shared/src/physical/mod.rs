//! The physical layer moves single datagrams, unreliably.
//!
//! There are three kinds: UDP (`udp`, behind the feature of that name), the simulator ([`sim`]),
//! and the WebSocket in the frontend. Each drives a [`Node`].

pub mod sim;
#[cfg(feature = "udp")]
pub mod udp;

use std::net::SocketAddr;

use crate::Time;

/// The largest datagram in bytes. It crosses the internet unfragmented (RFC 9000, section 14).
pub const MAX_DATAGRAM: usize = 1200;

/// A datagram to be sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transmit {
    /// Where the datagram goes.
    pub to: SocketAddr,
    /// The datagram, which has at most [`MAX_DATAGRAM`] bytes.
    pub bytes: Vec<u8>,
}

/// A state machine that a physical layer can drive.
///
/// A driver loops: send all that [`poll_transmit`](Node::poll_transmit) yields, wait for a datagram
/// or for [`poll_timeout`](Node::poll_timeout), and call the matching `handle_*`. No call blocks,
/// so a receive can never hold up a send.
pub trait Node {
    /// Takes a datagram from outside, which may be anything at all.
    fn handle_datagram(&mut self, now: Time, from: SocketAddr, bytes: &[u8]);

    /// Does what has fallen due. An early call is harmless.
    fn handle_timeout(&mut self, now: Time);

    /// The next datagram to send.
    fn poll_transmit(&mut self, now: Time) -> Option<Transmit>;

    /// When to call [`handle_timeout`](Node::handle_timeout). Ask after draining `poll_transmit`.
    fn poll_timeout(&self) -> Option<Time>;
}
