//! The relay's one clock.

use std::sync::LazyLock;

use stringphone_shared::Time;
use tokio::time::Instant;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

pub fn now() -> Time {
    Time::default() + START.elapsed()
}

pub fn instant(time: Time) -> Instant {
    *START + (time - Time::default())
}
