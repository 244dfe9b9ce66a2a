//! Time as a value that drivers pass in.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::ops::{Add, Sub};
use std::time::Duration;

/// A moment on the driver's clock, in milliseconds. The clock may start anywhere but never goes back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(u64);

impl Time {
    /// The moment `millis` after the clock's start.
    pub const fn from_millis(millis: u64) -> Self {
        Self(millis)
    }

    /// Milliseconds since the clock's start.
    pub const fn as_millis(self) -> u64 {
        self.0
    }
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0 + duration.as_millis() as u64)
    }
}

impl Sub for Time {
    type Output = Duration;

    /// Zero if `earlier` is in fact later.
    fn sub(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0))
    }
}

/// The first of some deadlines.
pub(crate) fn earliest(deadlines: impl IntoIterator<Item = Option<Time>>) -> Option<Time> {
    deadlines.into_iter().flatten().min()
}

/// One deadline for each key, so that thousands of idle links or rooms cost nothing to poll.
pub(crate) struct Timers<K> {
    by_key: HashMap<K, Time>,
    by_time: BTreeSet<(Time, K)>,
}

impl<K: Copy + Ord + Hash> Timers<K> {
    pub fn new() -> Self {
        Self { by_key: HashMap::new(), by_time: BTreeSet::new() }
    }

    pub fn set(&mut self, key: K, deadline: Option<Time>) {
        if let Some(old) = self.by_key.remove(&key) {
            self.by_time.remove(&(old, key));
        }
        if let Some(deadline) = deadline {
            self.by_key.insert(key, deadline);
            self.by_time.insert((deadline, key));
        }
    }

    pub fn next(&self) -> Option<Time> {
        self.by_time.first().map(|&(deadline, _)| deadline)
    }

    pub fn pop_due(&mut self, now: Time) -> Option<K> {
        let &(_, key) = self.by_time.first().filter(|(deadline, _)| *deadline <= now)?;
        self.set(key, None);
        Some(key)
    }
}
