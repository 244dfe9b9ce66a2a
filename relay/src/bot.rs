//! Solves a computer player's request by the real clock. It blocks, so it runs on a thread of its own.

use std::time::{Duration, Instant};

use stringphone_shared::Time;
use stringphone_shared::games::{BotRequest, Game};
use stringphone_shared::physical::udp::entropy;
use stringphone_shared::room::{BotRequestId, Switchboard, guard};

/// The time that a request gets while others are waiting.
const HURRIED: Duration = Duration::from_millis(15);

pub struct Answer {
    id: BotRequestId,
    /// The error is the message of a panic in the game's own search.
    chosen: Result<Option<String>, String>,
}

pub fn solve(
    games: &[Game],
    id: BotRequestId,
    request: &BotRequest,
    is_hurried: impl Fn() -> bool,
) -> Answer {
    let (start, usual) = (Instant::now(), Duration::from_millis(BotRequest::MILLIS.into()));
    let mut has_time = || start.elapsed() < if is_hurried() { HURRIED } else { usual };
    Answer { id, chosen: guard(|| request.solve(games, entropy().ok()?, &mut has_time)) }
}

impl Answer {
    pub fn give_to(self, switchboard: &mut Switchboard, now: Time) {
        match self.chosen {
            Ok(chosen) => switchboard.handle_answer(now, self.id, chosen),
            Err(cause) => switchboard.handle_bot_fault(now, self.id, &cause),
        }
    }
}
