//! One conversation: its handshake, acks, heartbeats and end.

use std::net::SocketAddr;
use std::time::Duration;

use super::packet::{LinkId, Packet, Payload, Unreadable};
use super::receiver::Receiver;
use super::sender::Sender;
use super::{Closed, Delivery, SendError};
use crate::Time;
use crate::physical::{Node, Transmit};
use crate::time::earliest;

/// How long an ack waits for data to ride on.
const ACK_DELAY: Duration = Duration::from_millis(25);
/// How long a lazy link's ack waits. Its peer adds this to its resend timer.
const LAZY_ACK_DELAY: Duration = Duration::from_millis(1200);
/// A lazy link acks at once when this many pieces wait, so that the window never closes.
const MAX_LAZY: u64 = 4;
/// The silence after which a caller sends a heartbeat.
const CALLER_HEARTBEAT: Duration = Duration::from_secs(3);
/// The listener waits longer, so that it only asks when the caller's timers are asleep, as in a hidden tab.
const LISTENER_HEARTBEAT: Duration = Duration::from_secs(5);
/// The silence that ends a link.
const TIMEOUT: Duration = Duration::from_secs(15);

enum State {
    Calling {
        hello_at: Time,
    },
    Open(LinkId),
    /// `bye` is the goodbye that is still to be sent.
    Closed {
        reason: Closed,
        bye: Option<LinkId>,
    },
}

/// A link to one peer.
///
/// Its methods are of three kinds, and may be called in any order:
/// - the unified interface, [`send_message`](Self::send_message) and
///   [`receive_message`](Self::receive_message), for the layer above;
/// - those of [`Node`], for the driver below;
/// - questions about its health, and [`close`](Self::close).
pub struct Link {
    peer: SocketAddr,
    state: State,
    sender: Sender,
    receiver: Receiver,
    ack_at: Option<Time>,
    is_lazy: bool,
    last_ack_sent: u64,
    /// When the first piece arrived that has not been acknowledged yet.
    unacked_since: Option<Time>,
    last_heard: Time,
    heartbeat_after: Duration,
}

impl Link {
    /// Calls the [`Listener`](super::Listener) at `peer`. Messages may be sent at once; they wait
    /// for the handshake.
    pub fn call(now: Time, peer: SocketAddr) -> Self {
        Self::new(now, peer, State::Calling { hello_at: now }, CALLER_HEARTBEAT)
    }

    pub(super) fn accept(now: Time, peer: SocketAddr, id: LinkId) -> Self {
        Self::new(now, peer, State::Open(id), LISTENER_HEARTBEAT)
    }

    fn new(now: Time, peer: SocketAddr, state: State, heartbeat_after: Duration) -> Self {
        let (sender, receiver) = Default::default();
        Self {
            peer,
            state,
            sender,
            receiver,
            ack_at: None,
            is_lazy: false,
            last_ack_sent: 0,
            unacked_since: None,
            last_heard: now,
            heartbeat_after,
        }
    }

    /// Lets acks wait over a second for data to ride on, which saves two datagrams in five. A lost
    /// datagram then takes that much longer to come again, so it suits a path that loses next to
    /// nothing, such as a WebSocket.
    pub fn with_lazy_acks(self) -> Self {
        Self { is_lazy: true, ..self }
    }

    pub(crate) fn set_lazy_acks(&mut self, is_lazy: bool) {
        self.is_lazy = is_lazy;
    }

    /// Queues a message for the peer.
    pub fn send_message(&mut self, delivery: Delivery, message: &[u8]) -> Result<(), SendError> {
        match delivery {
            _ if self.closed().is_some() => Err(SendError::Closed),
            Delivery::Reliable => self.sender.push_reliable(message),
            Delivery::Latest => self.sender.push_latest(message),
            Delivery::Unordered => self.sender.push_unordered(message),
        }
    }

    /// The next message from the peer. What arrived before the link closed can still be read.
    pub fn receive_message(&mut self) -> Option<Vec<u8>> {
        self.receiver.pop()
    }

    /// Says goodbye and ends the link. Messages that are not yet acknowledged may be lost.
    pub fn close(&mut self) {
        self.end(Closed::HungUp);
    }

    /// Makes the peer answer now, to find out whether it still can.
    pub fn probe(&mut self) {
        self.sender.probe();
    }

    /// Why the link ended, if it has.
    pub fn closed(&self) -> Option<Closed> {
        match self.state {
            State::Closed { reason, .. } => Some(reason),
            _ => None,
        }
    }

    /// The smoothed round trip, once one has been measured.
    pub fn round_trip(&self) -> Option<Duration> {
        self.sender.rtt.smoothed()
    }

    pub(crate) fn forget_round_trip(&mut self) {
        self.sender.rtt.forget();
    }

    /// How long a piece now waits for its ack before it is sent again.
    pub fn resend_after(&self) -> Duration {
        self.sender.rtt.resend_after()
    }

    /// When the peer was last heard, or else when the call began.
    pub fn last_heard(&self) -> Time {
        self.last_heard
    }

    /// The bytes that the link buffers, in both directions. It is zero once all is acknowledged and read.
    pub fn buffered_bytes(&self) -> usize {
        self.sender.backlog() + self.receiver.buffered_bytes()
    }

    fn id(&self) -> Option<LinkId> {
        match self.state {
            State::Open(id) => Some(id),
            _ => None,
        }
    }

    fn end(&mut self, reason: Closed) {
        if self.closed().is_none() {
            self.state = State::Closed { reason, bye: self.id() };
        }
    }

    pub(super) fn handle_packet(&mut self, now: Time, packet: Packet) {
        match (&self.state, packet) {
            (State::Calling { .. }, Packet::Welcome { link }) => {
                self.state = State::Open(link);
                self.sender.rtt = Default::default();
                self.last_heard = now;
                // The listener keeps nothing until it hears its id back.
                self.ack_at = Some(now);
            }
            (State::Open(id), Packet::Data { link, ack, ack_delay, payload }) if link == *id => {
                self.last_heard = now;
                if ack_delay.is_some() {
                    self.sender.rtt.max_ack_delay = LAZY_ACK_DELAY;
                } else if self.sender.is_news(ack) {
                    // A lazy peer reports the delay of each new ack, so this one has stopped being lazy.
                    self.sender.rtt.max_ack_delay = Duration::ZERO;
                }
                self.sender.handle_ack(
                    now,
                    ack,
                    Duration::from_millis(ack_delay.unwrap_or(0).into()),
                );
                self.handle_payload(now, payload);
            }
            (State::Calling { .. } | State::Open(_), Packet::Bye { link, reason })
                if link == self.id() =>
            {
                self.state = State::Closed { reason, bye: None };
            }
            _ => {}
        }
    }

    fn handle_payload(&mut self, now: Time, payload: Payload) {
        match payload {
            Payload::AckOnly => {}
            Payload::Latest { number, body } => self.receiver.handle_latest(number, body),
            Payload::Unordered { number, body } => self.receiver.handle_unordered(number, body),
            Payload::Reliable { seq, piece } => {
                // Only a whole new message may draw a reply for its ack to ride on.
                let can_piggyback =
                    seq == self.receiver.ack() + 1 && piece.body.is_some() && !piece.more;
                let ack_at = match can_piggyback {
                    true if self.is_lazy && seq - self.last_ack_sent < MAX_LAZY => {
                        now + LAZY_ACK_DELAY
                    }
                    true => now + ACK_DELAY,
                    false => now,
                };
                self.unacked_since.get_or_insert(now);
                self.ack_at = earliest([self.ack_at, Some(ack_at)]);
                if let Err(reason) = self.receiver.handle_piece(seq, piece) {
                    self.end(reason);
                }
            }
        }
    }

    /// Anything unacknowledged is being resent, and so serves as a heartbeat already.
    fn heartbeat_at(&self) -> Option<Time> {
        (self.id().is_some() && self.sender.backlog() == 0)
            .then(|| self.last_heard + self.heartbeat_after)
    }
}

impl Node for Link {
    fn handle_datagram(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        if from != self.peer {
            return;
        }
        match (Packet::decode(bytes), &self.state) {
            (Ok(packet), _) => self.handle_packet(now, packet),
            (Err(Unreadable::OtherVersion { .. }), State::Calling { .. }) => {
                self.end(Closed::Version);
            }
            (Err(_), _) => {}
        }
    }

    fn handle_timeout(&mut self, now: Time) {
        if now >= self.last_heard + TIMEOUT {
            self.end(Closed::TimedOut);
        }
        if self.heartbeat_at().is_some_and(|deadline| deadline <= now) {
            self.sender.probe();
        }
        self.sender.handle_timeout(now);
    }

    fn poll_transmit(&mut self, now: Time) -> Option<Transmit> {
        let packet = match &mut self.state {
            State::Calling { hello_at } if *hello_at <= now => {
                *hello_at = now + self.sender.rtt.resend_after();
                self.sender.rtt.back_off();
                Packet::Hello
            }
            State::Calling { .. } => return None,
            State::Open(link) => {
                let ack_due = self.ack_at.is_some_and(|deadline| deadline <= now);
                let payload =
                    self.sender.poll_payload(now).or(ack_due.then_some(Payload::AckOnly))?;
                self.ack_at = None;
                let ack = self.receiver.ack();
                self.last_ack_sent = ack;
                let since = self.unacked_since.take();
                // A lazy link reports a delay of 0 until its first ack, so that the peer knows
                // from the start that it is lazy.
                let since = since.or((ack == 0).then_some(now)).filter(|_| self.is_lazy);
                Packet::Data {
                    link: *link,
                    ack,
                    ack_delay: since.map(|since| (now - since).as_millis() as u32),
                    payload,
                }
            }
            State::Closed { reason, bye } => {
                Packet::Bye { link: Some(bye.take()?), reason: *reason }
            }
        };
        Some(Transmit { to: self.peer, bytes: packet.encode() })
    }

    fn poll_timeout(&self) -> Option<Time> {
        let silence = Some(self.last_heard + TIMEOUT);
        match self.state {
            State::Calling { hello_at } => earliest([silence, Some(hello_at)]),
            State::Open(_) => {
                earliest([silence, self.ack_at, self.heartbeat_at(), self.sender.poll_timeout()])
            }
            State::Closed { .. } => None,
        }
    }
}
