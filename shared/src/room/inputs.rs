//! One seat's inputs in a tick game. Host and guest share it, so a prediction follows the host's rule.

use std::collections::VecDeque;

use crate::games::Rate;

/// An input that is later than this is dropped, because its moment has passed.
const MAX_LATE_MS: u32 = 1000;

#[derive(Clone, Default)]
pub(super) struct Inputs {
    /// The inputs, each with the tick that it is meant for. The ticks rise.
    pub waiting: VecDeque<(u32, String)>,
    /// The tick of the last input that was applied or dropped.
    pub done: u32,
}

impl Inputs {
    /// The tick of the last input that was pushed.
    pub fn last(&self) -> u32 {
        self.waiting.back().map_or(self.done, |(tick, _)| *tick)
    }

    /// An input that has come before is ignored.
    pub fn push(&mut self, tick: u32, input: String) {
        if tick > self.last() {
            self.waiting.push_back((tick, input));
        }
    }

    /// The new input for a tick. Of those that are due, it is the newest if input is held, and else the oldest.
    pub fn take(&mut self, tick: u32, rate: Rate) -> Option<String> {
        self.drop_stale(tick, rate);
        let is_overtaken =
            |waiting: &VecDeque<(u32, _)>| waiting.get(1).is_some_and(|next| next.0 <= tick);
        while rate.holds_input && is_overtaken(&self.waiting) {
            self.waiting.pop_front();
        }
        let (meant, input) = self.waiting.pop_front_if(|(meant, _)| *meant <= tick)?;
        self.done = meant;
        Some(input)
    }

    /// The newest held input is never stale, since it says how things still stand.
    pub fn drop_stale(&mut self, tick: u32, rate: Rate) {
        let stale = tick.saturating_sub(rate.ticks(MAX_LATE_MS) + 1);
        self.drop_through(if rate.holds_input {
            stale.min(self.last().saturating_sub(1))
        } else {
            stale
        });
    }

    pub fn drop_through(&mut self, tick: u32) {
        while let Some((meant, _)) = self.waiting.pop_front_if(|(meant, _)| *meant <= tick) {
            self.done = meant;
        }
    }
}
