//! Solves a computer player's puzzle by the real clock. It blocks, so it runs on a thread of its own.

use std::time::{Duration, Instant};

use stringphone_shared::games::{CATALOGUE, Puzzle};
use stringphone_shared::physical::udp::entropy;

/// What a puzzle gets when others are waiting.
const HURRIED: Duration = Duration::from_millis(15);

pub fn solve(puzzle: &Puzzle, is_hurried: impl Fn() -> bool) -> Option<String> {
    let (start, usual) = (Instant::now(), Duration::from_millis(Puzzle::MILLIS.into()));
    let mut has_time = || start.elapsed() < if is_hurried() { HURRIED } else { usual };
    // A game's own search may be anyone's code, and must not take the room's turn down with it.
    let solved =
        std::panic::AssertUnwindSafe(|| puzzle.solve(CATALOGUE, entropy().ok()?, &mut has_time));
    std::panic::catch_unwind(solved).ok().flatten()
}
