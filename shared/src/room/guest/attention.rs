//! Tells the host that a player is looking at a round, and carries the inputs of a guest that lacks its rules.

use std::time::Duration;

use crate::Time;
use crate::room::wire::outcome::Status;
use crate::room::wire::snapshot::Match;
use crate::room::wire::ticks::Steer;

const REPORT_INTERVAL: Duration = Duration::from_millis(300);
/// Without a game's rules, so many inputs of so many characters may wait for their ticks.
const MAX_LINED_UP: u32 = 10;
const MAX_INPUT: usize = 1000;

#[derive(Default)]
pub struct Attention {
    pub is_elsewhere: bool,
    next_report: Time,
    /// The match and the tick of the last input.
    steered: (u32, u32),
}

impl Attention {
    /// The host may have restarted, and its round with it.
    pub fn start_again(&mut self) {
        self.steered = (0, 0);
    }

    /// A guest without the rules cannot run ahead, so its input takes effect on the next tick after it arrives.
    pub fn steer(&mut self, current: &Match, input: &str) -> Option<Steer> {
        let shown = own_tick(current)?;
        let (number, tick) = self.steered.max((current.number, shown));
        self.steered = (
            number,
            tick.checked_add(1).filter(|&next| next <= shown.saturating_add(MAX_LINED_UP))?,
        );
        Some(Steer {
            number,
            at: 0,
            inputs: vec![(tick + 1, input.chars().take(MAX_INPUT).collect())],
        })
    }

    pub fn poll_report(&mut self, now: Time, current: &Match) -> Option<Steer> {
        self.poll_timeout(current).filter(|&time| time <= now)?;
        self.next_report = now + REPORT_INTERVAL;
        Some(Steer { number: current.number, at: 0, inputs: Vec::new() })
    }

    pub fn poll_timeout(&self, current: &Match) -> Option<Time> {
        own_tick(current).filter(|_| !self.is_elsewhere).map(|_| self.next_report)
    }
}

/// Gives the tick, if the viewer plays in a round that is under way.
fn own_tick(current: &Match) -> Option<u32> {
    current.position.tick.filter(|_| current.seat.is_some() && current.status == Status::Playing)
}
