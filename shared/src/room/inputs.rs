//! One seat's inputs in a tick game. Host and guest share it, so a prediction follows the host's rule.

use std::collections::VecDeque;

/// An input that is later than this is dropped, because its moment has passed.
const MAX_LATE_MS: u32 = 1000;

#[derive(Clone, Default)]
pub(super) struct Inputs {
    /// Each with the tick that it is meant for, rising.
    pub waiting: VecDeque<(u32, String)>,
    /// The tick of the last one that was applied or dropped.
    pub done: u32,
}

impl Inputs {
    /// The tick of the last one that was pushed.
    pub fn last(&self) -> u32 {
        self.waiting.back().map_or(self.done, |(tick, _)| *tick)
    }

    /// One that has come before is ignored.
    pub fn push(&mut self, tick: u32, input: String) {
        if tick > self.last() {
            self.waiting.push_back((tick, input));
        }
    }

    /// The input for a tick: the one meant for it, or the oldest that came late.
    pub fn take(&mut self, tick: u32, tick_ms: u32) -> Option<String> {
        self.drop_stale(tick, tick_ms);
        let (meant, input) = self.waiting.pop_front_if(|(meant, _)| *meant <= tick)?;
        self.done = meant;
        Some(input)
    }

    pub fn drop_stale(&mut self, tick: u32, tick_ms: u32) {
        self.drop_through(tick.saturating_sub(MAX_LATE_MS / tick_ms + 1));
    }

    pub fn drop_through(&mut self, tick: u32) {
        while let Some((meant, _)) = self.waiting.pop_front_if(|(meant, _)| *meant <= tick) {
            self.done = meant;
        }
    }
}
