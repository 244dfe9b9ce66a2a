//! A tick game's rate, which converts between ticks and milliseconds.

use std::time::Duration;

/// A game with held input sends its messages this far apart, which keeps it within a host's limits.
pub const MESSAGE_INTERVAL_MS: u32 = 30;

#[derive(Clone, Copy)]
pub struct Rate {
    tick_us: u64,
    pub holds_input: bool,
}

impl Rate {
    pub fn new(tick: Duration, holds_input: bool) -> Self {
        Self { tick_us: (tick.as_micros() as u64).max(1000), holds_input }
    }

    /// The milliseconds that so many ticks take.
    pub fn millis(self, ticks: u32) -> u32 {
        (u64::from(ticks) * self.tick_us).div_ceil(1000).min(i32::MAX as u64) as u32
    }

    /// The whole ticks in so many milliseconds.
    pub fn ticks(self, millis: u32) -> u32 {
        (u64::from(millis) * 1000 / self.tick_us) as u32
    }

    /// The ticks from one of the host's messages to the next.
    pub fn stride(self) -> u32 {
        if self.holds_input { self.ticks(MESSAGE_INTERVAL_MS - 1) + 1 } else { 1 }
    }
}
