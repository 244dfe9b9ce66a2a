//! The time that counts against players. It stands still while the host is stopped or cannot store.

use std::time::Duration;

use crate::Time;

#[derive(Default)]
pub struct Uptime {
    lost: Duration,
    paused_at: Option<Time>,
}

impl Uptime {
    pub fn at(&self, now: Time) -> Time {
        Time::default() + (self.paused_at.unwrap_or(now) - (Time::default() + self.lost))
    }

    /// The driver's time at which the uptime reaches `deadline`. It never does while it is paused.
    pub fn when(&self, deadline: Time) -> Option<Time> {
        self.paused_at.is_none().then(|| deadline + self.lost)
    }

    pub fn set_paused(&mut self, now: Time, paused: bool) {
        match paused {
            true => _ = self.paused_at.get_or_insert(now),
            false => self.lost += self.paused_at.take().map_or(Duration::ZERO, |since| now - since),
        }
    }

    /// Leaves out a stretch that has just passed.
    pub fn skip(&mut self, stall: Duration) {
        if self.paused_at.is_none() {
            self.lost += stall;
        }
    }
}
