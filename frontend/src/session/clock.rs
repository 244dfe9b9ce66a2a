//! A session's time is the browser's, less the time spent paused.

use std::time::Duration;

use stringphone_shared::Time;

use crate::browser::now;

#[derive(Clone, Copy, Default)]
pub struct Clock {
    paused_for: Duration,
    paused_at: Option<Time>,
}

impl Clock {
    pub fn now(self) -> Time {
        Time::default() + (self.paused_at.unwrap_or_else(now) - (Time::default() + self.paused_for))
    }

    pub fn is_paused(self) -> bool {
        self.paused_at.is_some()
    }

    pub fn pause(&mut self) {
        self.paused_at.get_or_insert_with(now);
    }

    pub fn resume(&mut self) {
        self.paused_for += self.paused_at.take().map_or(Duration::ZERO, |since| now() - since);
    }
}
