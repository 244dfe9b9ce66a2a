//! A seeded bad network with a fake clock.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use super::{MAX_DATAGRAM, Node};
use crate::time::earliest;
use crate::{Random, Time};

/// The most datagrams on one [`Line`]. Like a router, it drops the rest.
const MAX_IN_TRANSIT: usize = 4096;

/// What one direction of a path does to datagrams. The default is a perfect path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    /// The mean time one way.
    pub delay_ms: u32,
    /// Each delay is drawn evenly from this far either side of the mean. Jitter keeps the order.
    pub jitter_ms: u32,
    /// The share that never arrives.
    pub loss_percent: u32,
    /// The share that arrives twice.
    pub duplicate_percent: u32,
    /// The share that is delayed for up to 200 ms, while later ones overtake.
    pub reorder_percent: u32,
    /// The share that stalls the path as a lost TCP segment does: all behind it wait, then burst.
    pub stall_percent: u32,
    /// How long a stall lasts.
    pub stall_ms: u32,
}

/// One direction of a path.
pub struct Line {
    /// The conditions may be changed at any time.
    pub conditions: Conditions,
    random: Random,
    /// The datagrams are sorted by their time of arrival.
    in_transit: VecDeque<(Time, Vec<u8>)>,
    last_in_order: Time,
}

impl Line {
    /// An empty line.
    pub fn new(conditions: Conditions, random: Random) -> Self {
        Self { conditions, random, in_transit: VecDeque::new(), last_in_order: Time::default() }
    }

    /// Puts a datagram on the line, and says how many copies of it will arrive.
    pub fn send(&mut self, now: Time, bytes: &[u8]) -> usize {
        if self.happens(self.conditions.loss_percent) {
            return 0;
        }
        let before = self.in_transit.len();
        for _ in 0..1 + u8::from(self.happens(self.conditions.duplicate_percent)) {
            let arrival = self.draw_arrival(now);
            if self.in_transit.len() < MAX_IN_TRANSIT {
                let place = self.in_transit.partition_point(|(other, _)| *other <= arrival);
                self.in_transit.insert(place, (arrival, bytes.to_vec()));
            }
        }
        self.in_transit.len() - before
    }

    /// A datagram that has arrived by `now`.
    pub fn receive(&mut self, now: Time) -> Option<Vec<u8>> {
        self.in_transit.pop_front_if(|(arrival, _)| *arrival <= now).map(|(_, bytes)| bytes)
    }

    /// When the next datagram arrives.
    pub fn poll_timeout(&self) -> Option<Time> {
        self.in_transit.front().map(|(arrival, _)| *arrival)
    }

    fn draw_arrival(&mut self, now: Time) -> Time {
        let Conditions { delay_ms, jitter_ms, stall_ms, .. } = self.conditions;
        let mut delay = (delay_ms + self.random.below(2 * jitter_ms + 1)).saturating_sub(jitter_ms);
        if self.happens(self.conditions.stall_percent) {
            delay += stall_ms;
        }
        self.last_in_order = self.last_in_order.max(now + Duration::from_millis(delay.into()));
        let overtaken = self.happens(self.conditions.reorder_percent);
        let extra = if overtaken { 1 + self.random.below(200) } else { 0 };
        self.last_in_order + Duration::from_millis(extra.into())
    }

    fn happens(&mut self, percent: u32) -> bool {
        percent > 0 && self.random.below(100) < percent
    }
}

/// A clock, and a [`Line`] each way between any two addresses.
pub struct Network {
    now: Time,
    random: Random,
    conditions: Conditions,
    lines: Vec<(SocketAddr, SocketAddr, Line)>,
    bytes_sent: Vec<u64>,
}

impl Network {
    /// A network whose lines all start with `conditions`.
    pub fn new(conditions: Conditions, random: Random) -> Self {
        Self { now: Time::default(), random, conditions, lines: Vec::new(), bytes_sent: Vec::new() }
    }

    /// The fake clock.
    pub fn now(&self) -> Time {
        self.now
    }

    /// The line from one address to another.
    pub fn line(&mut self, from: SocketAddr, to: SocketAddr) -> &mut Line {
        let index = self.index(from, to);
        &mut self.lines[index].2
    }

    /// The bytes sent from one address to another so far, lost ones too.
    pub fn bytes_sent(&mut self, from: SocketAddr, to: SocketAddr) -> u64 {
        let index = self.index(from, to);
        self.bytes_sent[index]
    }

    /// Sends what `nodes` have to send, moves the clock to the next event or to `limit`, and hands
    /// over what is due. Datagrams for an address that is not among `nodes` are lost.
    ///
    /// # Panics
    /// If a node sends more than [`MAX_DATAGRAM`] bytes.
    pub fn step(&mut self, nodes: &mut [(SocketAddr, &mut dyn Node)], limit: Time) {
        for (from, node) in nodes.iter_mut() {
            while let Some(transmit) = node.poll_transmit(self.now) {
                assert!(transmit.bytes.len() <= MAX_DATAGRAM, "{from} sent an oversized datagram");
                let index = self.index(*from, transmit.to);
                self.bytes_sent[index] += transmit.bytes.len() as u64;
                self.lines[index].2.send(self.now, &transmit.bytes);
            }
        }
        let timers = nodes.iter().map(|(_, node)| node.poll_timeout());
        let arrivals = self.lines.iter().map(|(_, _, line)| line.poll_timeout());
        self.now =
            earliest(timers.chain(arrivals)).map_or(limit, |next| next.min(limit)).max(self.now);

        for (from, to, line) in &mut self.lines {
            while let Some(bytes) = line.receive(self.now) {
                if let Some((_, node)) = nodes.iter_mut().find(|(address, _)| address == to) {
                    node.handle_datagram(self.now, *from, &bytes);
                }
            }
        }
        for (_, node) in nodes {
            if node.poll_timeout().is_some_and(|deadline| deadline <= self.now) {
                node.handle_timeout(self.now);
            }
        }
    }

    fn index(&mut self, from: SocketAddr, to: SocketAddr) -> usize {
        self.lines.iter().position(|line| (line.0, line.1) == (from, to)).unwrap_or_else(|| {
            self.lines.push((from, to, Line::new(self.conditions, self.random.fork())));
            self.bytes_sent.push(0);
            self.lines.len() - 1
        })
    }
}
