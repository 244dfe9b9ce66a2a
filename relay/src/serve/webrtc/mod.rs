//! A second way from a page to its UDP socket: a WebRTC data channel, which has no retransmits.
//!
//! The relay is ICE-lite. It only answers the checks that reach its public port, so it needs no
//! STUN server, and never sends to an address that a page has merely named.

mod channel;
mod channels;
mod inbox;

pub use channel::Channel;
pub use channels::Channels;
