//! A session's time, and the tick game as of that time.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use stringphone_shared::Time;
use stringphone_shared::room::Live;

use crate::browser::now;

/// The browser's clock, less the time spent paused.
#[derive(Clone, Copy, Default)]
pub struct Clock {
    lost: Duration,
    paused_at: Option<Time>,
}

impl Clock {
    pub fn now(self) -> Time {
        Time::default() + (self.paused_at.unwrap_or_else(now) - (Time::default() + self.lost))
    }

    pub fn is_paused(self) -> bool {
        self.paused_at.is_some()
    }

    pub fn pause(&mut self) {
        self.paused_at.get_or_insert_with(now);
    }

    pub fn resume(&mut self) {
        self.lost += self.paused_at.take().map_or(Duration::ZERO, |since| now() - since);
    }
}

/// Carries each tick to a canvas without rendering the components in between.
#[derive(Clone, Default)]
pub struct Feed(Rc<RefCell<Option<(Live, Clock)>>>);

impl Feed {
    pub fn set(&self, live: Option<&Live>, clock: Clock) {
        // While the link is being replaced, the last picture stays.
        if let Some(live) = live {
            self.0.replace(Some((live.clone(), clock)));
        }
    }

    pub fn get(&self) -> Option<(Live, Time)> {
        self.0.borrow().as_ref().map(|(live, clock)| (live.clone(), clock.now()))
    }
}

impl PartialEq for Feed {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
