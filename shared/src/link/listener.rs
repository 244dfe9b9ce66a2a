//! The answering side: one socket, and a link for each caller that has proved its address.

use std::collections::{HashMap, VecDeque};
use std::net::SocketAddr;
use std::time::Duration;

use super::cookie::{self, Cookies};
use super::packet::{LinkId, Packet, Unreadable};
use super::{Closed, Delivery, Link, SendError};
use crate::physical::{Node, Transmit};
use crate::time::Timers;
use crate::{Random, Time};

/// An unproven address draws at most this many times the bytes that it sent (RFC 9000, section 8).
const MAX_AMPLIFICATION: usize = 3;

/// The bound on each queue for the program or the driver. While one is full, datagrams are dropped.
const MAX_QUEUED: usize = 1024;

/// One caller's link. A new call from the same address is a new peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peer {
    address: SocketAddr,
    id: LinkId,
    welcomed: Time,
}

impl Peer {
    /// Where the call came from.
    pub fn address(self) -> SocketAddr {
        self.address
    }

    /// Whether this call was answered before `other`. A slow path can deliver calls out of order.
    pub fn called_before(self, other: Self) -> bool {
        self.welcomed < other.welcomed
    }
}

struct Slot {
    peer: Peer,
    /// A closed link leaves its slot until its id expires, so that a late datagram cannot reopen it.
    link: Option<Box<Link>>,
    /// Whether its address is in the listener's `send_queue`.
    is_queued: bool,
}

/// Answers calls, and offers the unified interface for each [`Peer`].
pub struct Listener {
    cookies: Cookies,
    max_links: usize,
    slots: HashMap<SocketAddr, Slot>,
    timers: Timers<SocketAddr>,
    /// The links that may have something to send.
    send_queue: VecDeque<SocketAddr>,
    replies: VecDeque<Transmit>,
    inbox: VecDeque<(Peer, Vec<u8>)>,
    closures: VecDeque<(Peer, Closed)>,
}

impl Listener {
    /// A listener that refuses callers past `max_links`.
    pub fn new(max_links: usize, mut random: Random) -> Self {
        Self {
            cookies: Cookies::new(&mut random),
            max_links,
            slots: HashMap::new(),
            timers: Timers::new(),
            send_queue: VecDeque::new(),
            replies: VecDeque::new(),
            inbox: VecDeque::new(),
            closures: VecDeque::new(),
        }
    }

    /// Queues a message for `peer`.
    pub fn send_message(
        &mut self,
        peer: Peer,
        delivery: Delivery,
        message: &[u8],
    ) -> Result<(), SendError> {
        self.link_mut(peer).ok_or(SendError::Closed)?.send_message(delivery, message)
    }

    /// The next message from any peer.
    pub fn receive_message(&mut self) -> Option<(Peer, Vec<u8>)> {
        self.inbox.pop_front()
    }

    /// Says goodbye to `peer`.
    pub fn close(&mut self, peer: Peer) {
        if let Some(link) = self.link_mut(peer) {
            link.close();
        }
    }

    /// The next link that has ended, for whatever reason. Read the messages first.
    pub fn poll_closed(&mut self) -> Option<(Peer, Closed)> {
        self.closures.pop_front()
    }

    /// The smoothed round trip to `peer`, once one has been measured.
    pub fn round_trip(&self, peer: Peer) -> Option<Duration> {
        self.slots.get(&peer.address)?.link.as_ref()?.round_trip()
    }

    /// Whether every message has been acknowledged.
    pub fn is_flushed(&self) -> bool {
        self.slots
            .values()
            .filter_map(|slot| slot.link.as_ref())
            .all(|link| link.buffered_bytes() == 0)
    }

    /// The peers that have a link now, in no order.
    pub fn peers(&self) -> impl Iterator<Item = Peer> {
        self.slots.values().filter(|slot| slot.link.is_some()).map(|slot| slot.peer)
    }

    /// Gives the link to `peer`, and queues it to be polled, since any use may give it something to send.
    fn link_mut(&mut self, peer: Peer) -> Option<&mut Link> {
        let slot = self.slots.get_mut(&peer.address).filter(|slot| slot.peer == peer)?;
        let link = slot.link.as_deref_mut()?;
        if !slot.is_queued {
            slot.is_queued = true;
            self.send_queue.push_back(peer.address);
        }
        Some(link)
    }

    /// The peer that has a link from this address.
    fn peer_at(&self, address: SocketAddr) -> Option<Peer> {
        self.slots.get(&address).filter(|slot| slot.link.is_some()).map(|slot| slot.peer)
    }

    /// Finds the link with this id, or opens it if the id proves the address.
    fn admit(&mut self, now: Time, address: SocketAddr, id: LinkId) -> Result<Peer, Closed> {
        if let Some(peer) = self.peer_at(address).filter(|peer| peer.id == id) {
            return Ok(peer);
        }
        let welcomed = self.cookies.check(now, address, id).ok_or(Closed::UnknownLink)?;
        let peer = Peer { address, id, welcomed };
        match self.slots.get(&address) {
            Some(old) if !old.peer.called_before(peer) => return Err(Closed::UnknownLink),
            Some(_) => self.retire(address, Closed::HungUp),
            None if self.slots.len() >= self.max_links => return Err(Closed::Full),
            None => {}
        }
        let link = Some(Box::new(Link::accept(now, address, id)));
        self.slots.insert(address, Slot { peer, link, is_queued: false });
        Ok(peer)
    }

    fn deliver(&mut self, now: Time, peer: Peer, packet: Packet) {
        let Some(link) = self.link_mut(peer) else { return };
        link.handle_packet(now, packet);
        while let Some(message) = self.link_mut(peer).and_then(Link::receive_message) {
            self.inbox.push_back((peer, message));
        }
        self.retire_if_closed(now, peer);
    }

    fn retire_if_closed(&mut self, now: Time, peer: Peer) {
        let Some(link) = self.link_mut(peer) else { return };
        if let Some(reason) = link.closed() {
            let bye = link.poll_transmit(now);
            self.replies.extend(bye);
            self.retire(peer.address, reason);
        }
    }

    fn retire(&mut self, address: SocketAddr, reason: Closed) {
        let Some(slot) = self.slots.get_mut(&address) else { return };
        if slot.link.take().is_some() {
            // The queue is bounded, because a program may never call `poll_closed`.
            if self.closures.len() >= self.max_links + MAX_QUEUED {
                self.closures.pop_front();
            }
            self.closures.push_back((slot.peer, reason));
            self.timers.set(address, Some(slot.peer.welcomed + cookie::LIFETIME));
        }
    }

    /// Whether this address has a link now.
    pub fn is_proven(&self, address: SocketAddr) -> bool {
        self.peer_at(address).is_some()
    }

    /// Acts on a datagram, and gives the answer that belongs to no link.
    fn answer(&mut self, now: Time, address: SocketAddr, bytes: &[u8]) -> Option<Packet> {
        match Packet::decode(bytes) {
            Ok(Packet::Hello) => Some(Packet::Welcome { link: self.cookies.issue(now, address) }),
            Ok(packet @ Packet::Data { link: id, .. }) => match self.admit(now, address, id) {
                Ok(peer) => {
                    self.deliver(now, peer, packet);
                    None
                }
                Err(reason) => Some(Packet::Bye { link: Some(id), reason }),
            },
            Ok(packet @ Packet::Bye { .. }) => {
                self.deliver(now, self.peer_at(address)?, packet);
                None
            }
            Ok(_) => None,
            Err(Unreadable::OtherVersion { hello: true }) => {
                Some(Packet::Bye { link: None, reason: Closed::Version })
            }
            Err(fault) => self.is_proven(address).then_some(Packet::Error(fault)),
        }
    }
}

impl Node for Listener {
    fn handle_datagram(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        if self.inbox.len().max(self.replies.len()) >= MAX_QUEUED {
            return;
        }
        let Some(answer) = self.answer(now, from, bytes).map(|packet| packet.encode()) else {
            return;
        };
        if answer.len() <= MAX_AMPLIFICATION * bytes.len() || self.is_proven(from) {
            self.replies.push_back(Transmit { to: from, bytes: answer });
        }
    }

    fn handle_timeout(&mut self, now: Time) {
        while let Some(address) = self.timers.pop_due(now) {
            let Some(&Slot { peer, .. }) = self.slots.get(&address) else { continue };
            match self.link_mut(peer) {
                Some(link) => {
                    link.handle_timeout(now);
                    self.retire_if_closed(now, peer);
                }
                None => drop(self.slots.remove(&address)),
            }
        }
    }

    fn poll_transmit(&mut self, now: Time) -> Option<Transmit> {
        if let Some(reply) = self.replies.pop_front() {
            return Some(reply);
        }
        while let Some(&address) = self.send_queue.front() {
            if let Some(Slot { link: Some(link), is_queued, .. }) = self.slots.get_mut(&address) {
                if let Some(transmit) = link.poll_transmit(now) {
                    return Some(transmit);
                }
                *is_queued = false;
                // A link that the program closed has no deadline, and is retired at once.
                self.timers.set(address, link.poll_timeout().or(Some(now)));
            }
            self.send_queue.pop_front();
        }
        None
    }

    fn poll_timeout(&self) -> Option<Time> {
        self.timers.next()
    }
}
