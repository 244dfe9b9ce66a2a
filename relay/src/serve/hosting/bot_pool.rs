//! A bounded number of threads choose the moves of all the relay's computer players.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use stringphone_shared::games::{BotRequest, Game};
use stringphone_shared::room::{BotRequestId, Switchboard};
use tokio::task::JoinSet;

use crate::bot::{self, Answer};

pub struct BotPool {
    games: &'static [Game],
    max_threads: usize,
    running: JoinSet<Answer>,
    next: Option<(BotRequestId, BotRequest)>,
    /// This is set while a request waits, so that a busy relay gives weaker moves and not later ones.
    hurry: Arc<AtomicBool>,
}

impl BotPool {
    pub fn new(games: &'static [Game], max_threads: usize) -> Self {
        Self { games, max_threads, running: JoinSet::new(), next: None, hurry: Arc::default() }
    }

    pub fn take_work(&mut self, switchboard: &mut Switchboard) {
        while let Some((id, request)) = self.next.take().or_else(|| switchboard.poll_bot_request())
        {
            if self.running.len() >= self.max_threads {
                self.next = Some((id, request));
                break;
            }
            let (games, hurry) = (self.games, self.hurry.clone());
            self.running
                .spawn_blocking(move || bot::solve(games, id, &request, || hurry.load(Relaxed)));
        }
        self.hurry.store(self.next.is_some(), Relaxed);
    }

    /// Waits for a move. It gives `None` at once if no thread is running.
    pub async fn answer(&mut self) -> Option<Answer> {
        self.running.join_next().await?.ok()
    }
}
