//! For teaching: a [`Tap`] makes one peer's real traffic worse, and keeps a trace of it.

mod pcap;
mod trace;

use std::net::SocketAddr;

pub use trace::{Datagram, Fate, Kind, Trace};

use crate::physical::sim::{Conditions, Line};
use crate::physical::{Node, Transmit};
use crate::time::earliest;
use crate::{Random, Time};

/// Sits between a node and its one peer, with one of the simulator's lines each way.
pub struct Tap {
    /// The datagrams that have reached the tap.
    pub trace: Trace,
    peer: SocketAddr,
    up: Line,
    down: Line,
}

impl Tap {
    /// A tap that changes nothing until it is given [`Conditions`].
    pub fn new(peer: SocketAddr, mut random: Random) -> Self {
        let mut line = || Line::new(Conditions::default(), random.fork());
        Self { trace: Trace::default(), peer, up: line(), down: line() }
    }

    /// The conditions, which are the same in both directions.
    pub fn conditions(&self) -> Conditions {
        self.up.conditions
    }

    /// Changes the conditions, from the next datagram on.
    pub fn set_conditions(&mut self, conditions: Conditions) {
        (self.up.conditions, self.down.conditions) = (conditions, conditions);
    }

    /// When the next delayed datagram is due.
    pub fn poll_timeout(&self) -> Option<Time> {
        earliest([self.up.poll_timeout(), self.down.poll_timeout()])
    }

    /// Wraps `node`. A driver drives the result in its place.
    pub fn around<'a>(&'a mut self, node: &'a mut dyn Node) -> impl Node + 'a {
        Tapped { tap: self, node }
    }
}

struct Tapped<'a> {
    tap: &'a mut Tap,
    node: &'a mut dyn Node,
}

impl Node for Tapped<'_> {
    fn handle_datagram(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        if from == self.tap.peer && self.tap.down.send(now, bytes) == 0 {
            self.tap.trace.note(now, false, bytes, Fate::Dropped);
        }
        self.handle_timeout(now);
    }

    fn handle_timeout(&mut self, now: Time) {
        while let Some(bytes) = self.tap.down.receive(now) {
            self.tap.trace.note(now, false, &bytes, Fate::Passed);
            self.node.handle_datagram(now, self.tap.peer, &bytes);
        }
        self.node.handle_timeout(now);
    }

    fn poll_transmit(&mut self, now: Time) -> Option<Transmit> {
        while let Some(Transmit { bytes, .. }) = self.node.poll_transmit(now) {
            let fate =
                [Fate::Dropped, Fate::Passed, Fate::Duplicated][self.tap.up.send(now, &bytes)];
            self.tap.trace.note(now, true, &bytes, fate);
        }
        Some(Transmit { to: self.tap.peer, bytes: self.tap.up.receive(now)? })
    }

    fn poll_timeout(&self) -> Option<Time> {
        earliest([self.tap.poll_timeout(), self.node.poll_timeout()])
    }
}
