//! What the lab measures of a live session.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use stringphone_shared::Time;
use stringphone_shared::lab::{Fate, Tap};
use stringphone_shared::link::Link;
use stringphone_shared::physical::sim::Conditions;
use stringphone_shared::room::Guest;

use crate::browser::entropy;
use crate::session::{HOST, Path};

const SAMPLE_EVERY: Duration = Duration::from_millis(500);
pub const MAX_SAMPLES: usize = 120;
/// Loss and bytes are averaged over this many seconds.
const WINDOW: u32 = 5;
/// TCP waits at least this long, beyond a round trip, before it sends a packet again.
const TCP_RESEND_MS: u32 = 200;

#[derive(Clone, Copy)]
pub struct Sample {
    pub round_trip: u32,
    pub resend_timer: u32,
    pub loss: u32,
    pub bytes: u32,
    /// Only a tick game runs ahead of its host.
    pub lead: Option<u32>,
    pub rollback: u32,
    /// The longest wait for a tick, in milliseconds.
    pub tick_gap: u32,
}

pub struct Readings {
    pub tap: Tap,
    /// The conditions as the sliders have them. Their `stall_percent` is the loss of IP packets.
    pub conditions: Conditions,
    pub predicts: bool,
    pub path: Path,
    pub forced_path: Option<Path>,
    /// The addresses of this page's UDP socket on the relay, and of the host's.
    pub route: Option<(SocketAddr, SocketAddr)>,
    pub samples: VecDeque<Sample>,
    sample_at: Time,
    /// The delay under which the link has measured its round trip.
    measured_delay: u32,
    deepest_rollback: u32,
    /// The last confirmed tick, and when it came.
    last_tick: Option<(u32, Time)>,
    longest_gap: Duration,
}

impl Readings {
    pub fn new() -> Self {
        Self {
            tap: Tap::new(HOST, entropy()),
            conditions: Conditions::default(),
            predicts: true,
            path: Path::WebSocket,
            forced_path: None,
            route: None,
            samples: VecDeque::new(),
            sample_at: Time::default(),
            measured_delay: 0,
            deepest_rollback: 0,
            last_tick: None,
            longest_gap: Duration::ZERO,
        }
    }

    /// A lost packet is a lost datagram on a data channel. Under a WebSocket, TCP sends it again and holds up all behind it.
    pub fn apply_conditions(&mut self) {
        let Conditions { delay_ms, loss_percent, stall_percent: packet_loss, .. } = self.conditions;
        self.tap.set_conditions(match self.path {
            Path::WebSocket => {
                Conditions { stall_ms: 2 * delay_ms + TCP_RESEND_MS, ..self.conditions }
            }
            Path::DataChannel => Conditions {
                loss_percent: 100 - (100 - loss_percent) * (100 - packet_loss) / 100,
                stall_percent: 0,
                ..self.conditions
            },
        });
    }

    pub fn note_rollback(&mut self, ticks: u32) {
        self.deepest_rollback = self.deepest_rollback.max(ticks);
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        self.tap.poll_timeout().into_iter().chain([self.sample_at]).min()
    }

    pub fn sample_if_due(&mut self, now: Time, guest: &mut Guest) {
        let tick = guest.live().map(|live| live.confirmed.tick);
        if tick != self.last_tick.map(|last| last.0) {
            let gap = self.last_tick.filter(|last| Some(last.0) < tick).map(|last| now - last.1);
            (self.longest_gap, self.last_tick) =
                (self.longest_gap.max(gap.unwrap_or_default()), tick.map(|tick| (tick, now)));
        }
        if now < self.sample_at {
            return;
        }
        self.sample_at = now + SAMPLE_EVERY;
        // A link measures only on reliable messages, of which a round or a quiet room has none.
        let is_stale = std::mem::replace(&mut self.measured_delay, self.conditions.delay_ms)
            != self.conditions.delay_ms;
        let Some(round_trip) = guest.link().and_then(Link::round_trip).filter(|_| !is_stale) else {
            return guest.measure_round_trip();
        };
        let recent = self
            .tap
            .trace
            .datagrams()
            .iter()
            .rev()
            .take_while(|datagram| (now - datagram.at).as_secs() < WINDOW.into());
        let (mut count, mut dropped, mut bytes) = (0, 0, 0);
        for datagram in recent {
            count += 1;
            dropped += u32::from(datagram.fate == Fate::Dropped);
            bytes += datagram.bytes.len() as u32;
        }
        let millis = |time: Duration| time.as_millis() as u32;
        if self.samples.len() == MAX_SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back(Sample {
            round_trip: millis(round_trip),
            resend_timer: guest.link().map_or(0, |link| millis(link.resend_after())),
            loss: 100 * dropped / count.max(1),
            bytes: bytes / WINDOW,
            lead: guest.live().map(|live| millis(live.ahead)),
            rollback: std::mem::take(&mut self.deepest_rollback),
            tick_gap: millis(std::mem::take(&mut self.longest_gap)),
        });
    }
}
