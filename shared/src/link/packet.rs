//! The wire format: a line of words, then `|` and the message.
//!
//! ```text
//! stringphone/1 data link=00c8a1f09b3e77d2 ack=4 seq=2 |{"type":"say","text":"hi"}
//! ```

use std::fmt;
use std::io::Write;

use super::{Closed, OVERHEAD};
use crate::physical::MAX_DATAGRAM;

pub(super) const PROTOCOL: &str = "stringphone";
pub(super) const VERSION: &str = "1";

const CLOSE_REASONS: [(Closed, &str); 7] = [
    (Closed::HungUp, "hung-up"),
    (Closed::TimedOut, "timed-out"),
    (Closed::Version, "version"),
    (Closed::UnknownLink, "unknown-link"),
    (Closed::Full, "full"),
    (Closed::TooLarge, "too-large"),
    (Closed::LocalOnly, "local-only"),
];

/// Names a link. The listener makes it, and it doubles as proof of the caller's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LinkId(pub u64);

impl fmt::Display for LinkId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Packet {
    Hello,
    Welcome {
        link: LinkId,
    },
    Data {
        link: LinkId,
        ack: u64,
        /// How many milliseconds the ack waited, if the sender is lazy. The wire calls it `held`.
        ack_delay: Option<u32>,
        payload: Payload,
    },
    Bye {
        link: Option<LinkId>,
        reason: Closed,
    },
    /// A datagram could not be read. The link goes on.
    Error(Unreadable),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Payload {
    AckOnly,
    Reliable { seq: u64, piece: Piece },
    Latest { number: u64, body: Vec<u8> },
    Unordered { number: u64, body: Vec<u8> },
}

/// The part of a reliable message that one datagram carries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    /// This is `None` in a heartbeat, which is numbered and acknowledged but never delivered.
    pub body: Option<Vec<u8>>,
    /// The message goes on in the next piece.
    pub more: bool,
}

impl Piece {
    pub fn cost(&self) -> usize {
        OVERHEAD + self.body.as_ref().map_or(0, Vec::len)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unreadable {
    Malformed,
    TooLarge,
    /// `hello` says whether it is a call, the one kind that every version answers.
    OtherVersion {
        hello: bool,
    },
}

impl Packet {
    pub fn encode(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(128);
        self.write(&mut out).expect("a Vec takes every write");
        out
    }

    fn write(&self, out: &mut Vec<u8>) -> std::io::Result<()> {
        write!(out, "{PROTOCOL}/{VERSION} ")?;
        match self {
            Self::Hello => write!(out, "hello")?,
            Self::Welcome { link } => write!(out, "welcome link={link}")?,
            Self::Data { link, ack, ack_delay, payload } => {
                write!(out, "data link={link} ack={ack}")?;
                if let Some(ack_delay) = ack_delay {
                    write!(out, " held={ack_delay}")?;
                }
                let body = match payload {
                    Payload::AckOnly => None,
                    Payload::Reliable { seq, piece } => {
                        write!(out, " seq={seq}{}", if piece.more { " more=1" } else { "" })?;
                        piece.body.as_ref()
                    }
                    Payload::Latest { number, body } => {
                        write!(out, " latest={number}")?;
                        Some(body)
                    }
                    Payload::Unordered { number, body } => {
                        write!(out, " once={number}")?;
                        Some(body)
                    }
                };
                if let Some(body) = body {
                    out.extend_from_slice(b" |");
                    out.extend_from_slice(body);
                }
            }
            Self::Bye { link, reason } => {
                write!(out, "bye")?;
                if let Some(link) = link {
                    write!(out, " link={link}")?;
                }
                if let Some((_, word)) = CLOSE_REASONS.iter().find(|(known, _)| known == reason) {
                    write!(out, " reason={word}")?;
                }
            }
            Self::Error(Unreadable::Malformed) => write!(out, "error reason=malformed")?,
            Self::Error(Unreadable::TooLarge) => write!(out, "error reason=too-large")?,
            Self::Error(Unreadable::OtherVersion { .. }) => write!(out, "error reason=version")?,
        }
        writeln!(out)
    }

    pub fn decode(datagram: &[u8]) -> Result<Self, Unreadable> {
        if datagram.len() > MAX_DATAGRAM {
            return Err(Unreadable::TooLarge);
        }
        let RawPacket { header, body } = RawPacket::split(datagram).ok_or(Unreadable::Malformed)?;
        let raw = RawPacket { header: &header.to_ascii_lowercase(), body };
        let kind = raw.kind()?;
        Fields::read(raw.fields())
            .and_then(|fields| fields.into_packet(kind, body))
            .ok_or(Unreadable::Malformed)
    }
}

/// A datagram cut into its parts, before they are given a meaning.
pub(crate) struct RawPacket<'a> {
    pub header: &'a str,
    pub body: Option<&'a [u8]>,
}

impl<'a> RawPacket<'a> {
    /// Gives `None` if the header is not text.
    pub fn split(datagram: &'a [u8]) -> Option<Self> {
        let line = datagram.strip_suffix(b"\n").unwrap_or(datagram);
        let mut parts = line.splitn(2, |&byte| byte == b'|');
        Some(Self { header: str::from_utf8(parts.next()?).ok()?, body: parts.next() })
    }

    /// Checks the protocol and its version, and gives the word after them.
    pub fn kind(&self) -> Result<&'a str, Unreadable> {
        let mut words = self.header.split_ascii_whitespace();
        match (words.next().and_then(|word| word.split_once('/')), words.next()) {
            (Some((PROTOCOL, VERSION)), Some(kind)) => Ok(kind),
            (Some((PROTOCOL, _)), Some(kind)) => {
                Err(Unreadable::OtherVersion { hello: kind == "hello" })
            }
            _ => Err(Unreadable::Malformed),
        }
    }

    pub fn field(&self, key: &str) -> Option<&'a str> {
        self.fields().flatten().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// Gives each word after the kind as a key and a value, or as `None` if it has no `=`.
    fn fields(&self) -> impl Iterator<Item = Option<(&'a str, &'a str)>> {
        self.header.split_ascii_whitespace().skip(2).map(|word| word.split_once('='))
    }
}

#[derive(Default)]
struct Fields<'a> {
    link: Option<LinkId>,
    ack: u64,
    ack_delay: Option<u32>,
    seq: Option<u64>,
    latest: Option<u64>,
    once: Option<u64>,
    more: bool,
    reason: &'a str,
}

impl<'a> Fields<'a> {
    fn read(pairs: impl Iterator<Item = Option<(&'a str, &'a str)>>) -> Option<Self> {
        let mut fields = Self::default();
        for pair in pairs {
            match pair? {
                ("link", hex) => fields.link = Some(LinkId(u64::from_str_radix(hex, 16).ok()?)),
                ("ack", number) => fields.ack = number.parse().ok()?,
                ("held", number) => fields.ack_delay = Some(number.parse().ok()?),
                ("seq", number) => fields.seq = Some(number.parse().ok()?),
                ("latest", number) => fields.latest = Some(number.parse().ok()?),
                ("once", number) => fields.once = Some(number.parse().ok()?),
                ("more", flag) => fields.more = flag == "1",
                ("reason", reason) => fields.reason = reason,
                _ => {}
            }
        }
        Some(fields)
    }

    fn into_packet(self, kind: &str, body: Option<&[u8]>) -> Option<Packet> {
        Some(match kind {
            "hello" => Packet::Hello,
            "welcome" => Packet::Welcome { link: self.link? },
            "data" => {
                let payload = match (self.seq, self.latest, body.map(<[u8]>::to_vec)) {
                    (None, None, None) => Payload::AckOnly,
                    (Some(seq), None, body) => {
                        Payload::Reliable { seq, piece: Piece { body, more: self.more } }
                    }
                    (None, Some(number), Some(body)) => Payload::Latest { number, body },
                    (None, None, Some(body)) => Payload::Unordered { number: self.once?, body },
                    _ => return None,
                };
                Packet::Data { link: self.link?, ack: self.ack, ack_delay: self.ack_delay, payload }
            }
            "bye" => {
                let known = CLOSE_REASONS.iter().find(|(_, word)| *word == self.reason);
                Packet::Bye { link: self.link, reason: known.map_or(Closed::HungUp, |pair| pair.0) }
            }
            "error" => Packet::Error(Unreadable::Malformed),
            _ => return None,
        })
    }
}
