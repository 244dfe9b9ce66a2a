//! A link dies with its socket. This makes the next one.

use std::net::SocketAddr;
use std::time::Duration;

use crate::link::{Closed, Delivery, Link};
use crate::physical::{Node, Transmit};
use crate::room::Refusal;
use crate::time::earliest;
use crate::{Random, Time};

/// A heartbeat is overdue after this much silence.
const SHAKY: Duration = Duration::from_millis(4500);
/// After this much silence a new socket is a better bet than the old one.
const GIVE_UP: Duration = Duration::from_secs(8);
/// How long a link has to show that it is alive, after a phone wakes.
const PROBE: Duration = Duration::from_secs(1);
const FIRST_PAUSE_MS: u32 = 100;
const LONGEST_PAUSE_MS: u32 = 4000;

/// How a guest's connection stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Connection {
    /// Not in the room at present.
    Dialling {
        /// The calls that have failed since the guest was last in the room.
        failures: u32,
    },
    /// At the door of a room from which someone was removed. The opener must let this guest in.
    Knocking,
    /// In the room.
    Online {
        /// The smoothed round trip, once one has been measured.
        round_trip: Option<Duration>,
    },
    /// In the room, but the host has been quiet for too long.
    Shaky,
    /// In touch with a host that cannot store anything at present. Commands wait until it can.
    StoreDown,
    /// Turned away. The guest will not dial again.
    Shut(Refusal),
}

/// What the dialler has done.
pub(super) enum Change {
    Dialled,
    Lost(Closed),
}

enum State {
    Linked(Box<Link>),
    Pausing {
        until: Time,
    },
    /// The link is kept for its goodbye.
    Stopped(Option<Box<Link>>),
}

pub(super) struct Dialler {
    host: SocketAddr,
    state: State,
    random: Random,
    pub failures: u32,
    pub shaky: bool,
    pub lazy_acks: bool,
    /// When a probe was sent, if one was.
    probed: Option<Time>,
}

impl Dialler {
    pub fn new(now: Time, host: SocketAddr, random: Random) -> Self {
        Self {
            host,
            state: State::Pausing { until: now },
            random,
            failures: 0,
            shaky: false,
            lazy_acks: false,
            probed: None,
        }
    }

    pub fn link(&self) -> Option<&Link> {
        match &self.state {
            State::Linked(link) => Some(link),
            _ => None,
        }
    }

    pub fn link_mut(&mut self) -> Option<&mut Link> {
        match &mut self.state {
            State::Linked(link) => Some(link),
            _ => None,
        }
    }

    /// A link that cannot take a message, other than one that may be lost, is closed. The next one makes up for what it lost.
    pub fn send(&mut self, delivery: Delivery, message: &[u8]) {
        if let Some(link) = self.link_mut()
            && link.send_message(delivery, message).is_err()
            && delivery != Delivery::Unordered
        {
            link.close();
        }
    }

    /// Drops the link, and dials again after a pause. The pause is jittered, so that a restarted
    /// relay is not called by everyone at once.
    pub fn redial(&mut self, now: Time) {
        if self.link().is_some() {
            let longest = (FIRST_PAUSE_MS << self.failures.min(8)).min(LONGEST_PAUSE_MS);
            let pause = longest / 2 + self.random.below(longest / 2);
            self.state = State::Pausing { until: now + Duration::from_millis(pause.into()) };
            self.failures += 1;
        }
    }

    /// Cuts a pause short, or gives the link a moment to prove itself.
    pub fn wake(&mut self, now: Time) {
        match &mut self.state {
            State::Pausing { until } => *until = now,
            State::Linked(link) => {
                link.probe();
                self.probed = self.probed.or(Some(now));
            }
            State::Stopped(_) => {}
        }
    }

    pub fn is_due(&self, now: Time) -> bool {
        matches!(self.state, State::Pausing { until } if until <= now)
    }

    pub fn stop(&mut self) {
        if let State::Linked(mut link) = std::mem::replace(&mut self.state, State::Stopped(None)) {
            link.close();
            self.state = State::Stopped(Some(link));
        }
    }

    pub fn advance(&mut self, now: Time) -> Option<Change> {
        match &mut self.state {
            State::Pausing { until } if *until <= now => {
                let link = Link::call(now, self.host);
                self.state = State::Linked(Box::new(if self.lazy_acks {
                    link.with_lazy_acks()
                } else {
                    link
                }));
                (self.shaky, self.probed) = (false, None);
                Some(Change::Dialled)
            }
            State::Linked(link) => {
                link.handle_timeout(now);
                let silence = now - link.last_heard();
                self.shaky = silence >= SHAKY;
                self.probed = self.probed.filter(|&sent| link.last_heard() < sent);
                let dead =
                    silence >= GIVE_UP || self.probed.is_some_and(|sent| now - sent >= PROBE);
                let reason = link.closed().or(dead.then_some(Closed::TimedOut))?;
                self.redial(now);
                Some(Change::Lost(reason))
            }
            _ => None,
        }
    }

    pub fn poll_transmit(&mut self, now: Time) -> Option<Transmit> {
        match &mut self.state {
            State::Linked(link) | State::Stopped(Some(link)) => link.poll_transmit(now),
            _ => None,
        }
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        match &self.state {
            State::Linked(link) => earliest([
                link.poll_timeout(),
                Some(link.last_heard() + if self.shaky { GIVE_UP } else { SHAKY }),
                self.probed.map(|sent| sent + PROBE),
            ]),
            State::Pausing { until } => Some(*until),
            State::Stopped(_) => None,
        }
    }
}
