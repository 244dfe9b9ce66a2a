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

    /// Gives [`full`](Self::full) for an unproven address. Only a hello is answered, with less than twice its bytes.
    pub fn turn_away(datagram: &[u8]) -> Option<Vec<u8>> {
        (Packet::decode(datagram) == Ok(Packet::Hello)).then(Self::full)
    }

    /// The goodbye that a vanished caller would have sent.
    pub fn hang_up(self) -> Option<Vec<u8>> {
        Some(Packet::Bye { link: Some(self.link?), reason: Closed::HungUp }.encode())
    }
}
