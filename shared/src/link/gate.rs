//! What a relay needs to know of the link in order to forward for a caller.

use super::Closed;
use super::packet::{LinkId, Packet, Unreadable};

/// Watches one caller's datagrams on their way to a listener.
///
/// The relay knows two things that the listener cannot: that a WebSocket's address is proved from
/// its first byte, and the moment that it closes.
#[derive(Default)]
pub struct Gate {
    link: Option<LinkId>,
}

impl Gate {
    /// Accepts a datagram, or gives the refusal to send back in its place.
    pub fn admit(&mut self, datagram: &[u8]) -> Result<(), Vec<u8>> {
        match Packet::decode(datagram) {
            Ok(Packet::Data { link, .. }) => self.link = Some(link),
            Ok(_) | Err(Unreadable::OtherVersion { hello: true }) => {}
            Err(fault) => return Err(Packet::Error(fault).encode()),
        }
        Ok(())
    }

    /// The answer to a caller for whom there is no space.
    pub fn full() -> Vec<u8> {
        Packet::Bye { link: None, reason: Closed::Full }.encode()
    }

    /// The refusal for an unproven address. Only a hello is answered, with less than twice its bytes.
    pub fn turn_away(datagram: &[u8], reason: Closed) -> Option<Vec<u8>> {
        Self::is_hello(datagram).then(|| Packet::Bye { link: None, reason }.encode())
    }

    /// Whether this datagram begins a new link.
    pub fn is_hello(datagram: &[u8]) -> bool {
        Packet::decode(datagram) == Ok(Packet::Hello)
    }

    /// Whether the caller has used a link.
    pub fn has_link(&self) -> bool {
        self.link.is_some()
    }

    /// The goodbye that a vanished caller would have sent.
    pub fn hang_up(self) -> Option<Vec<u8>> {
        Some(Packet::Bye { link: Some(self.link?), reason: Closed::HungUp }.encode())
    }
}
