//! How far ahead a guest runs, so that its inputs reach the host just in time.
//!
//! The host says when each of our messages arrived by the round's clock. That skew is the one-way
//! delay and the difference of the clocks together, and neither needs to be known alone.

use std::collections::VecDeque;

use crate::games::Rate;

/// A new input is sent twice more, at this interval, and then with every report.
pub(super) const REPEAT_MS: i32 = 40;
/// The median of so many is blind to a stall, and follows a real change in two seconds.
const SAMPLES: usize = 15;
/// A guest runs this much further ahead even on a clean path, since timers fire late.
const MARGIN_MS: i32 = 40;
/// The most that is added for jitter.
const MAX_SPREAD_MS: i32 = 40;
/// Added while datagrams go missing, so that an input's repeats are in time too.
const REPEATS_MS: i32 = 2 * REPEAT_MS;
const LOSS_MEMORY_MS: i32 = 15_000;
/// A correction changes the game's speed by one part in so many, which is too little to see.
const SLEW: u32 = 20;
/// A guest whose pace is wrong by more than this jumps, and does not catch up gradually.
const JUMP_MS: i32 = 400;

/// All times are the guest's own, in milliseconds.
pub(super) struct Pace {
    offset: i32,
    skews: VecDeque<i32>,
    lossy_until: i32,
}

impl Pace {
    /// A first guess, from a report of the round's time `heard`.
    pub fn new(now: i32, heard: i32, round_trip: i32) -> Self {
        let offset = heard.saturating_add(round_trip + MARGIN_MS).saturating_sub(now);
        Self { offset, skews: VecDeque::new(), lossy_until: 0 }
    }

    /// The round's time on this guest's screen.
    pub fn position(&self, now: i32) -> i32 {
        now.saturating_add(self.offset).max(0)
    }

    /// The time at which the screen reaches `position`.
    pub fn when(&self, position: i32) -> i32 {
        position.saturating_sub(self.offset)
    }

    pub fn is_settled(&self) -> bool {
        self.skews.len() >= SAMPLES / 2
    }

    pub fn handle_loss(&mut self, now: i32) {
        self.lossy_until = now + LOSS_MEMORY_MS;
    }

    pub fn handle_tick(&mut self, now: i32, skew: Option<i32>, rate: Rate) {
        self.skews.extend(skew);
        if self.skews.len() > SAMPLES {
            self.skews.pop_front();
        }
        let Some(median) = self.quantile(2) else { return };
        let spread = self
            .quantile(3)
            .map_or(0, |high| high.saturating_sub(median).saturating_mul(2))
            .min(MAX_SPREAD_MS);
        // A held input that is a little late does less harm than a longer lead would.
        let repeats = if now < self.lossy_until && !rate.holds_input { REPEATS_MS } else { 0 };
        let slew = (rate.millis(rate.stride()) / SLEW).max(1) as i32;
        let error = median.saturating_add(MARGIN_MS + spread + repeats).saturating_sub(self.offset);
        let jump = !self.is_settled() || error.saturating_abs() > JUMP_MS;
        self.offset =
            self.offset.saturating_add(if jump { error } else { error.clamp(-slew, slew) });
    }

    fn quantile(&self, quarters: usize) -> Option<i32> {
        let rank = self.skews.len().checked_sub(1)? * quarters / 4;
        self.skews
            .iter()
            .copied()
            .filter(|skew| self.skews.iter().filter(|&other| other <= skew).count() > rank)
            .min()
    }
}
