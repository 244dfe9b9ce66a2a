//! Solves a computer player's request by the real clock. It blocks, so it runs on a thread of its own.

use std::time::{Duration, Instant};

use stringphone_shared::games::{BotRequest, CATALOGUE};
use stringphone_shared::physical::udp::entropy;

/// The time that a request gets while others are waiting.
const HURRIED: Duration = Duration::from_millis(15);

pub fn solve(request: &BotRequest, is_hurried: impl Fn() -> bool) -> Option<String> {
    let (start, usual) = (Instant::now(), Duration::from_millis(BotRequest::MILLIS.into()));
    let mut has_time = || start.elapsed() < if is_hurried() { HURRIED } else { usual };
    // A game may bring its own search. If that panics, the room must still get an answer.
    let solved =
        std::panic::AssertUnwindSafe(|| request.solve(CATALOGUE, entropy().ok()?, &mut has_time));
    std::panic::catch_unwind(solved).ok().flatten()
}
