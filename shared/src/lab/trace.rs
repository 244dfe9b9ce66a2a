//! The last datagrams of one peer, each with what it was and what became of it.

use std::collections::VecDeque;

use crate::Time;

/// Some two minutes of Worm, in at most 2.4 MB.
const MAX_KEPT: usize = 2000;
/// How far back a resend or a duplicate is recognised.
const RECENT: usize = 200;
const TOKEN_KEY: &[u8] = br#""token":""#;
const TOKEN_LENGTH: usize = 32;

/// What a datagram is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// It opens or closes a link.
    Control,
    /// A piece of a reliable message.
    Data,
    /// A piece that has been sent before.
    Resend,
    /// A piece with no body, which only asks for an ack.
    Heartbeat,
    /// An ack that had no data to ride on.
    Ack,
    /// An unreliable message.
    Latest,
}

/// What became of a datagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// It went through.
    Passed,
    /// The tap lost it.
    Dropped,
    /// The tap sent it twice, or its message has arrived before.
    Duplicated,
}

/// One datagram in a [`Trace`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Datagram {
    /// Counts the trace's datagrams from 1.
    pub number: u32,
    /// When the peer sent or got it.
    pub at: Time,
    /// Whether this peer sent it.
    pub outgoing: bool,
    /// What it is for.
    pub kind: Kind,
    /// What became of it.
    pub fate: Fate,
    /// With any seat token masked.
    pub bytes: Vec<u8>,
}

/// A bounded history, oldest first.
#[derive(Default)]
pub struct Trace(VecDeque<Datagram>);

impl Datagram {
    /// The link's part, before the `|`.
    pub fn header(&self) -> &str {
        let header = self.bytes.split(|&byte| byte == b'|').next().unwrap_or_default();
        str::from_utf8(header).unwrap_or_default().trim_end()
    }

    /// The message, or the piece of one.
    pub fn body(&self) -> Option<String> {
        let body = self.bytes.splitn(2, |&byte| byte == b'|').nth(1)?;
        Some(String::from_utf8_lossy(body.strip_suffix(b"\n").unwrap_or(body)).into())
    }

    /// A field of the header.
    pub fn field(&self, key: &str) -> Option<&str> {
        self.header().split(' ').find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
    }

    fn identity(&self) -> (bool, [Option<&str>; 3]) {
        (self.outgoing, ["link", "seq", "latest"].map(|key| self.field(key)))
    }
}

impl Trace {
    /// What is kept.
    pub fn datagrams(&self) -> &VecDeque<Datagram> {
        &self.0
    }

    /// Adds a datagram, and gives it as it is kept.
    pub fn note(&mut self, at: Time, outgoing: bool, bytes: &[u8], fate: Fate) -> &Datagram {
        let number = self.0.back().map_or(1, |last| last.number + 1);
        let mut new =
            Datagram { number, at, outgoing, kind: Kind::Control, fate, bytes: masked(bytes) };
        let copies: Vec<_> = self
            .0
            .iter()
            .rev()
            .take(RECENT)
            .filter(|old| old.identity() == new.identity())
            .collect();
        new.kind = match (new.field("seq"), new.field("latest"), new.field("ack")) {
            (Some(_), ..) if new.body().is_none() => Kind::Heartbeat,
            (Some(_), ..) if !copies.is_empty() => Kind::Resend,
            (Some(_), ..) => Kind::Data,
            (None, Some(_), _) => Kind::Latest,
            (None, None, Some(_)) => Kind::Ack,
            (None, None, None) => Kind::Control,
        };
        let has_arrived = !matches!(new.kind, Kind::Ack | Kind::Control)
            && copies.iter().any(|old| old.fate != Fate::Dropped);
        if !outgoing && fate == Fate::Passed && has_arrived {
            new.fate = Fate::Duplicated;
        }
        self.0.pop_front_if(|_| number as usize > MAX_KEPT);
        self.0.push_back_mut(new)
    }
}

/// A token comes early in its message, so no piece ends within one.
fn masked(bytes: &[u8]) -> Vec<u8> {
    let mut masked = bytes.to_vec();
    if let Some(at) = bytes.windows(TOKEN_KEY.len()).position(|window| window == TOKEN_KEY) {
        masked
            .iter_mut()
            .skip(at + TOKEN_KEY.len())
            .take(TOKEN_LENGTH)
            .for_each(|byte| *byte = b'*');
    }
    masked
}
