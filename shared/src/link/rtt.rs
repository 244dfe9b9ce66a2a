//! The round-trip estimate and the resend timer that follows it (RFC 6298).

use std::time::Duration;

const FIRST_RESEND_MS: u32 = 400;
/// The margin covers the time for which the peer delays an ack.
const MIN_MARGIN_MS: u32 = 60;
/// The cap is low enough that a link gets several tries before it times out.
const MAX_RESEND_MS: u32 = 2000;

#[derive(Default)]
pub(super) struct Rtt {
    /// The smoothed round trip and its mean deviation, in eighths of a millisecond.
    estimate: Option<(u32, u32)>,
    backoff: u32,
    /// The most that a peer with lazy acks may add to a round trip.
    pub max_ack_delay: Duration,
}

impl Rtt {
    /// Takes the round trip of a datagram that was sent only once. Only this ends a backoff (Karn's
    /// rule), or a path that has grown slower than the timer would never be measured.
    pub fn sample(&mut self, round_trip: Duration) {
        let sample = 8 * round_trip.as_millis().min(60_000) as u32;
        self.estimate = Some(match self.estimate {
            None => (sample, sample / 2),
            Some((mean, deviation)) => {
                ((7 * mean + sample) / 8, (3 * deviation + mean.abs_diff(sample)) / 4)
            }
        });
        self.backoff = 0;
    }

    pub fn forget(&mut self) {
        self.estimate = None;
    }

    pub fn back_off(&mut self) {
        self.backoff = (self.backoff + 1).min(6);
    }

    pub fn smoothed(&self) -> Option<Duration> {
        self.estimate.map(|(mean, _)| Duration::from_millis((mean / 8).into()))
    }

    pub fn resend_after(&self) -> Duration {
        let base = self.estimate.map_or(FIRST_RESEND_MS, |(mean, deviation)| {
            mean / 8 + (4 * deviation / 8).max(MIN_MARGIN_MS)
        });
        Duration::from_millis((base << self.backoff).min(MAX_RESEND_MS).into()) + self.max_ack_delay
    }
}
