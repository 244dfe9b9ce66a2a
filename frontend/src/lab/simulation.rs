//! Two peers chat over the real link layer, on a simulated network whose datagrams can be dropped.

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use stringphone_shared::Time;
use stringphone_shared::lab::{Datagram, Fate, Trace};
use stringphone_shared::link::{Delivery, Link, Listener};
use stringphone_shared::physical::Node;

use crate::browser::entropy;

pub const NAMES: [&str; 2] = ["Ana", "Bo"];
/// A datagram is in flight for this long, by the peers' clock.
pub const ONE_WAY_DELAY: Duration = Duration::from_millis(120);
const MAX_LINES: usize = 50;

fn address(side: usize) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, 4000 + side as u16).into()
}

/// Ana calls, and Bo listens. A datagram is `outgoing` if it is Ana's.
pub struct Simulation {
    pub now: Time,
    /// When this is off, messages go by the link's unreliable service.
    pub resends: bool,
    /// When this is off, a peer shows the body of every datagram, even one that the link discards.
    pub detects_duplicates: bool,
    pub in_flight: VecDeque<Datagram>,
    /// Each side's chat holds the speaker and the text of each line, newest first.
    pub lines: [VecDeque<(usize, String)>; 2],
    pub trace: Trace,
    ana: Link,
    bo: Listener,
}

impl Simulation {
    pub fn new() -> Self {
        let now = Time::default();
        let (ana, bo) = (Link::call(now, address(1)), Listener::new(4, entropy()));
        let (in_flight, lines, trace) = Default::default();
        Self { now, resends: true, detects_duplicates: true, in_flight, lines, trace, ana, bo }
    }

    /// The error is a sentence for the person to read.
    pub fn say(&mut self, side: usize, text: &str) -> Result<(), String> {
        let delivery = if self.resends { Delivery::Reliable } else { Delivery::Latest };
        let caller = self.bo.peers().next();
        let sent = match (side, caller) {
            (0, _) => self.ana.send_message(delivery, text.as_bytes()),
            (_, Some(ana)) => self.bo.send_message(ana, delivery, text.as_bytes()),
            (_, None) => {
                return Err(
                    "Bo listens, and cannot speak until Ana's call has come through.".into()
                );
            }
        };
        sent.map_err(|error| format!("Not sent: {error}."))?;
        self.show(side, side, text.into());
        self.transmit();
        Ok(())
    }

    /// Runs until `limit`, or until something happens if that is sooner.
    pub fn step(&mut self, limit: Time) {
        self.transmit();
        let arrival = self.in_flight.front().map(|datagram| datagram.at + ONE_WAY_DELAY);
        let events = [arrival, self.ana.poll_timeout(), self.bo.poll_timeout()];
        self.now = events.into_iter().flatten().fold(limit, Time::min).max(self.now);
        while let Some(datagram) =
            self.in_flight.pop_front_if(|datagram| datagram.at + ONE_WAY_DELAY <= self.now)
        {
            self.arrive(&datagram);
        }
        self.ana.handle_timeout(self.now);
        self.bo.handle_timeout(self.now);
        if self.ana.closed().is_some() {
            self.ana = Link::call(self.now, address(1));
        }
        self.transmit();
    }

    fn arrive(&mut self, datagram: &Datagram) {
        let to = usize::from(datagram.outgoing);
        let mut messages = Vec::new();
        if datagram.outgoing {
            self.bo.handle_datagram(self.now, address(0), &datagram.bytes);
            messages.extend(std::iter::from_fn(|| Some(self.bo.receive_message()?.1)));
        } else {
            self.ana.handle_datagram(self.now, address(1), &datagram.bytes);
            messages.extend(std::iter::from_fn(|| self.ana.receive_message()));
        }
        if !self.detects_duplicates {
            messages = datagram.body().map(String::into_bytes).into_iter().collect();
        }
        messages
            .iter()
            .for_each(|message| self.show(to, 1 - to, String::from_utf8_lossy(message).into()));
    }

    fn transmit(&mut self) {
        for (outgoing, peer) in [(true, &mut self.ana as &mut dyn Node), (false, &mut self.bo)] {
            while let Some(transmit) = peer.poll_transmit(self.now) {
                self.in_flight.push_back(
                    self.trace.note(self.now, outgoing, &transmit.bytes, Fate::Passed).clone(),
                );
            }
        }
    }

    fn show(&mut self, side: usize, speaker: usize, text: String) {
        self.lines[side].push_front((speaker, text));
        self.lines[side].truncate(MAX_LINES);
    }
}
