//! The frames with which a page and its relay set a WebRTC data channel up, over their WebSocket.

use std::time::Duration;

use super::packet::{PROTOCOL, RawPacket, VERSION};

/// A frame that sets up a data channel. Each is written like a packet, but no link accepts one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signalling<'a> {
    /// The page's session description.
    Offer(&'a str),
    /// The relay's session description.
    Answer(&'a str),
    /// The sender has given the channel up, or the relay will not open one.
    NoChannel,
}

impl<'a> Signalling<'a> {
    /// Either end sends this on a channel on which it has sent nothing for [`Self::IDLE`].
    pub const KEEPALIVE: &'static [u8] = b"\n";
    /// How long an end of a channel may send nothing.
    pub const IDLE: Duration = Duration::from_millis(150);
    /// After this much silence, either end gives the channel up.
    pub const SILENCE: Duration = Duration::from_millis(1000);
    /// How long a channel may take to open, on a slow path that loses some of the handshake.
    pub const HANDSHAKE: Duration = Duration::from_secs(15);

    /// Writes the frame.
    pub fn encode(self) -> Vec<u8> {
        let (kind, body) = match self {
            Self::Offer(description) => ("offer |", description),
            Self::Answer(description) => ("answer |", description),
            Self::NoChannel => ("no-channel", ""),
        };
        [PROTOCOL, "/", VERSION, " ", kind, body, "\n"].concat().into()
    }

    /// Reads the frame, and gives `None` for any other.
    pub fn decode(frame: &'a [u8]) -> Option<Self> {
        let raw = RawPacket::split(frame)?;
        let body = || str::from_utf8(raw.body?).ok();
        match raw.kind().ok()? {
            "offer" => body().map(Self::Offer),
            "answer" => body().map(Self::Answer),
            "no-channel" => Some(Self::NoChannel),
            _ => None,
        }
    }
}
