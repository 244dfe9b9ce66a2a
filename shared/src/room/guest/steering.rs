//! A guest's own inputs, and when it sends them.

use super::pace::REPEAT_MS;
use crate::games::{MESSAGE_INTERVAL_MS, Rate};
use crate::link::MAX_PIECE;
use crate::room::inputs::Inputs;
use crate::room::wire::json::encode;
use crate::room::wire::ticks::{ENVELOPE, Steer};

const REPORT_MS: i32 = 300;
const INTERVAL_MS: i32 = MESSAGE_INTERVAL_MS as i32;
/// So many messages may go at once, so that a single turn never waits.
const BURST: i32 = 4;

/// All times are the guest's own, in milliseconds.
#[derive(Default)]
pub(super) struct Steering {
    pub inputs: Inputs,
    /// The tick of the newest input that has been sent. The host may have it, so it cannot be changed.
    sent: u32,
    next_report: i32,
    repeats: u8,
    /// No message goes before this time.
    free_at: i32,
}

impl Steering {
    pub fn push(&mut self, now: i32, tick: u32, input: String) {
        self.inputs.push(tick, input);
        (self.next_report, self.repeats) = (now, 2);
    }

    /// Puts a held input on the first tick after the present that is still open, and gives that tick.
    pub fn hold(&mut self, now: i32, present: u32, input: String) -> u32 {
        let tick = present.max(self.sent).max(self.inputs.done) + 1;
        self.inputs.waiting.retain(|waiting| waiting.0 < tick);
        self.push(now, tick, input);
        tick
    }

    pub fn due_at(&self) -> i32 {
        self.next_report.max(self.free_at)
    }

    /// Reports come at every tick until the pace `is_settled`.
    pub fn poll(&mut self, now: i32, number: u32, rate: Rate, is_settled: bool) -> Option<Steer> {
        (now >= self.due_at()).then_some(())?;
        self.free_at = self.free_at.max(now - BURST * INTERVAL_MS) + INTERVAL_MS;
        self.next_report = now
            + match self.repeats {
                1.. => REPEAT_MS,
                0 if is_settled => REPORT_MS,
                0 => rate.millis(1) as i32,
            };
        self.repeats = self.repeats.saturating_sub(1);
        self.sent = self.inputs.last();
        // Older held inputs would come too late, and be overtaken at once.
        let wanted = if rate.holds_input { 3 * rate.stride() as usize } else { usize::MAX };
        let overtaken = self.inputs.waiting.len().saturating_sub(wanted);
        let inputs = self.inputs.waiting.iter().skip(overtaken).cloned().collect();
        let mut steer = Steer { number, at: now as u32, inputs };
        // The newest inputs wait for a later message, if one datagram cannot hold them all.
        while encode(&steer).len() + ENVELOPE > MAX_PIECE && steer.inputs.pop().is_some() {}
        Some(steer)
    }
}
