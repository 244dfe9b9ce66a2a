//! The last datagrams of one peer, each with what it was and what became of it.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use super::pcap::Capture;
use crate::Time;
use crate::link::packet::{LinkId, Packet, Payload, RawPacket};

/// This many datagrams are some two minutes of Worm, and take at most 2.4 MB.
const MAX_KEPT: usize = 2000;
/// How far back a resend or a duplicate is recognised.
const RECENT: usize = 200;
const TOKEN_KEY: &[u8] = br#""token":""#;
const TOKEN_LENGTH: usize = 32;

/// What a datagram is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Opens or closes a link.
    Control,
    /// A piece of a reliable message.
    Data,
    /// A piece that has been sent before.
    Resend,
    /// A piece with no body, which only asks for an ack.
    Heartbeat,
    /// An ack that had no data to ride on.
    Ack,
    /// An unreliable message, of which only the newest counts.
    Latest,
    /// An unreliable message that counts however late it comes.
    Unordered,
}

/// What became of a datagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// The datagram went through.
    Passed,
    /// The tap lost the datagram.
    Dropped,
    /// The tap sent the datagram twice, or its message has arrived before.
    Duplicated,
}

/// One datagram in a [`Trace`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Datagram {
    /// Counts the trace's datagrams from 1.
    pub number: u32,
    /// When the peer sent or got the datagram.
    pub at: Time,
    /// Whether this peer sent the datagram.
    pub outgoing: bool,
    /// What the datagram is for.
    pub kind: Kind,
    /// What became of the datagram.
    pub fate: Fate,
    /// Its bytes, with any seat token masked.
    pub bytes: Vec<u8>,
    payload_id: Option<PayloadId>,
}

/// Two datagrams that go the same way with the same id are copies of each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PayloadId {
    Reliable(LinkId, u64),
    Latest(LinkId, u64),
    Unordered(LinkId, u64),
}

/// A bounded history, oldest first.
#[derive(Default)]
pub struct Trace(VecDeque<Datagram>);

impl Datagram {
    /// The link's part, before the `|`.
    pub fn header(&self) -> &str {
        RawPacket::split(&self.bytes).map_or("", |raw| raw.header.trim_end())
    }

    /// The message, or the piece of one.
    pub fn body(&self) -> Option<String> {
        Some(String::from_utf8_lossy(RawPacket::split(&self.bytes)?.body?).into())
    }

    /// A field of the header.
    pub fn field(&self, key: &str) -> Option<&str> {
        RawPacket::split(&self.bytes)?.field(key)
    }
}

impl Trace {
    /// The datagrams that are kept.
    pub fn datagrams(&self) -> &VecDeque<Datagram> {
        &self.0
    }

    /// Adds a datagram, and gives it as it is kept.
    pub fn note(&mut self, at: Time, outgoing: bool, bytes: &[u8], fate: Fate) -> &Datagram {
        let number = self.0.back().map_or(1, |last| last.number + 1);
        let (kind, payload_id) = classify(bytes);
        let mut new =
            Datagram { number, at, outgoing, kind, fate, bytes: masked(bytes), payload_id };
        let is_copy = |old: &&Datagram| {
            payload_id.is_some() && (old.outgoing, old.payload_id) == (outgoing, payload_id)
        };
        let copies: Vec<_> = self.0.iter().rev().take(RECENT).filter(is_copy).collect();
        if kind == Kind::Data && !copies.is_empty() {
            new.kind = Kind::Resend;
        }
        if !outgoing && fate == Fate::Passed && copies.iter().any(|old| old.fate != Fate::Dropped) {
            new.fate = Fate::Duplicated;
        }
        self.0.pop_front_if(|_| number as usize > MAX_KEPT);
        self.0.push_back_mut(new)
    }

    /// What a capture at this peer would contain: all that it sent, and all that reached it.
    /// `started` is how long after 1970 the driver's clock began.
    pub fn pcap(&self, own: SocketAddr, peer: SocketAddr, started: Duration) -> Vec<u8> {
        let mut capture = Capture::new();
        for datagram in self.0.iter().filter(|each| each.outgoing || each.fate != Fate::Dropped) {
            let (from, to) = if datagram.outgoing { (own, peer) } else { (peer, own) };
            capture.add(started + (datagram.at - Time::default()), from, to, &datagram.bytes);
        }
        capture.into_bytes()
    }
}

fn classify(bytes: &[u8]) -> (Kind, Option<PayloadId>) {
    let Ok(Packet::Data { link, payload, .. }) = Packet::decode(bytes) else {
        return (Kind::Control, None);
    };
    match payload {
        Payload::AckOnly => (Kind::Ack, None),
        Payload::Reliable { seq, piece } => {
            let kind = if piece.body.is_some() { Kind::Data } else { Kind::Heartbeat };
            (kind, Some(PayloadId::Reliable(link, seq)))
        }
        Payload::Latest { number, .. } => (Kind::Latest, Some(PayloadId::Latest(link, number))),
        Payload::Unordered { number, .. } => {
            (Kind::Unordered, Some(PayloadId::Unordered(link, number)))
        }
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
