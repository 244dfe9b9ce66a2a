//! Solves a computer player's request by the real clock. It blocks, so it runs on a thread of its own.

use std::time::{Duration, Instant};

use stringphone_shared::games::{BotRequest, Game};
use stringphone_shared::physical::udp::entropy;
use stringphone_shared::room::{BotRequestId, Input, guard};

/// The time that a request gets while others are waiting.
const HURRIED: Duration = Duration::from_millis(15);

pub fn solve(
    games: &[Game],
    id: BotRequestId,
    request: &BotRequest,
    is_hurried: impl Fn() -> bool,
) -> Input<'static> {
    let (start, usual) = (Instant::now(), Duration::from_millis(BotRequest::MILLIS.into()));
    let mut has_time = || start.elapsed() < if is_hurried() { HURRIED } else { usual };
    Input::Thought(id, guard(|| request.solve(games, entropy().ok()?, &mut has_time)))
}
