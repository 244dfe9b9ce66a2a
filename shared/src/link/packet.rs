//! The wire format: a line of words, then `|` and the message.
//!
//! ```text
//! stringphone/1 data link=00c8a1f09b3e77d2 ack=4 seq=2 |{"type":"say","text":"hi"}
//! ```

use std::fmt;
use std::io::Write;

use super::{Closed, Piece};
use crate::physical::MAX_DATAGRAM;

const PROTOCOL: &str = "stringphone";
const VERSION: &str = "1";

const CLOSE_REASONS: [(Closed, &str); 6] = [
    (Closed::HungUp, "hung-up"),
    (Closed::TimedOut, "timed-out"),
    (Closed::Version, "version"),
    (Closed::UnknownLink, "unknown-link"),
    (Closed::Full, "full"),
    (Closed::TooLarge, "too-large"),
];

/// Names a link. The listener makes it, and it doubles as proof of the caller's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct LinkId(pub u64);

impl fmt::Display for LinkId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Packet {
    Hello,
    Welcome {
        link: LinkId,
    },
    Data {
        link: LinkId,
        ack: u64,
        /// How many milliseconds the ack was held back, from a peer whose acks are lazy.
        held: Option<u32>,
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
pub(super) enum Payload {
    AckOnly,
    Reliable { seq: u64, piece: Piece },
    Latest { number: u64, body: Vec<u8> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unreadable {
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
            Self::Data { link, ack, held, payload } => {
                write!(out, "data link={link} ack={ack}")?;
                if let Some(held) = held {
                    write!(out, " held={held}")?;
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
        let line = datagram.strip_suffix(b"\n").unwrap_or(datagram);
        let mut parts = line.splitn(2, |&byte| byte == b'|');
        let header = parts.next().unwrap_or_default().to_ascii_lowercase();
        let header = str::from_utf8(&header).map_err(|_| Unreadable::Malformed)?;
        let mut words = header.split_ascii_whitespace();
        let (Some((PROTOCOL, version)), Some(kind)) =
            (words.next().and_then(|word| word.split_once('/')), words.next())
        else {
            return Err(Unreadable::Malformed);
        };
        if version != VERSION {
            return Err(Unreadable::OtherVersion { hello: kind == "hello" });
        }
        Fields::read(words)
            .and_then(|fields| fields.into_packet(kind, parts.next()))
            .ok_or(Unreadable::Malformed)
    }
}

#[derive(Default)]
struct Fields<'a> {
    link: Option<LinkId>,
    ack: u64,
    held: Option<u32>,
    seq: Option<u64>,
    latest: Option<u64>,
    more: bool,
    reason: &'a str,
}

impl<'a> Fields<'a> {
    fn read(words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut fields = Self::default();
        for word in words {
            match word.split_once('=')? {
                ("link", hex) => fields.link = Some(LinkId(u64::from_str_radix(hex, 16).ok()?)),
                ("ack", number) => fields.ack = number.parse().ok()?,
                ("held", number) => fields.held = Some(number.parse().ok()?),
                ("seq", number) => fields.seq = Some(number.parse().ok()?),
                ("latest", number) => fields.latest = Some(number.parse().ok()?),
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
                    _ => return None,
                };
                Packet::Data { link: self.link?, ack: self.ack, held: self.held, payload }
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
