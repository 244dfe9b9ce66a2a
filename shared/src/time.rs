//! Time as a value that drivers pass in.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::Hash;
use std::ops::{Add, Sub};
use std::time::Duration;

/// A point on the driver's clock, in milliseconds. The clock may start anywhere but never goes back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(u64);

impl Time {
    /// The time `millis` after the clock's start.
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

    /// The result is zero if `earlier` is in fact later.
    fn sub(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0))
    }
}

/// A token bucket: it keeps something to a rate, and allows a burst.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    /// When the bucket will be full again, counted from the clock's start.
    full_at: Duration,
}

impl Allowance {
    /// Whether a token is left, in a bucket of `burst` tokens that gains one each `every`.
    pub fn has_some(self, now: Time, every: Duration, burst: u32) -> bool {
        self.full_at.saturating_sub(now - Time(0)) + every <= every * burst
    }

    /// Takes a token, and says whether there was one.
    pub fn spend(&mut self, now: Time, every: Duration, burst: u32) -> bool {
        let allowed = self.has_some(now, every, burst);
        if allowed {
            self.full_at = self.full_at.max(now - Time(0)) + every;
        }
        allowed
    }

    /// Whether the bucket is full, so that forgetting it changes nothing.
    pub fn is_whole(self, now: Time) -> bool {
        self.full_at <= now - Time(0)
    }
}

/// Gives the earliest of the deadlines that are set.
pub(crate) fn earliest(deadlines: impl IntoIterator<Item = Option<Time>>) -> Option<Time> {
    deadlines.into_iter().flatten().min()
}

/// One deadline for each key, so that thousands of idle links or rooms cost nothing to poll.
///
/// Deadlines mostly move later, which costs no work on the heap until the earlier one comes round.
pub(crate) struct Timers<K> {
    /// Each key's deadline, and the time of its live entry in the heap, which is no later.
    by_key: HashMap<K, (Option<Time>, Time)>,
    by_time: BinaryHeap<Reverse<(Time, K)>>,
}

impl<K: Copy + Ord + Hash> Timers<K> {
    pub fn new() -> Self {
        Self { by_key: HashMap::new(), by_time: BinaryHeap::new() }
    }

    pub fn set(&mut self, key: K, deadline: Option<Time>) {
        match (self.by_key.get_mut(&key), deadline) {
            (Some((wanted, queued)), _) if deadline.is_none_or(|time| time >= *queued) => {
                *wanted = deadline
            }
            (_, Some(time)) => {
                self.by_key.insert(key, (deadline, time));
                self.by_time.push(Reverse((time, key)));
            }
            (_, None) => {}
        }
        // Each deadline that moved earlier has left a dead entry behind.
        if self.by_time.len() > 2 * self.by_key.len() + 16 {
            self.by_time.clear();
            for (&key, &(_, queued)) in &self.by_key {
                self.by_time.push(Reverse((queued, key)));
            }
        }
    }

    /// When to call `pop_due`. It may be earlier than the first deadline, but never later.
    pub fn next(&self) -> Option<Time> {
        self.by_time.peek().map(|Reverse((time, _))| *time)
    }

    pub fn pop_due(&mut self, now: Time) -> Option<K> {
        while self.next()? <= now {
            let Reverse((time, key)) = self.by_time.pop()?;
            if let Some(&(deadline, _)) =
                self.by_key.get(&key).filter(|(_, queued)| *queued == time)
            {
                self.by_key.remove(&key);
                match deadline {
                    Some(due) if due <= now => return Some(key),
                    later => self.set(key, later),
                }
            }
        }
        None
    }
}
