//! A bounded number of threads choose the moves of all the relay's computer players.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use stringphone_shared::games::{BotRequest, Game};
use stringphone_shared::room::{BotRequestId, Call, Input, Watch};
use tokio::task::JoinSet;

use crate::bot;
use crate::serve::watchdog::Watchdog;

/// The switchboard may make one more request than there are threads.
pub struct BotPool {
    games: &'static [Game],
    max_threads: usize,
    running: JoinSet<Input<'static>>,
    waiting: Option<(BotRequestId, BotRequest)>,
    /// Is set while a request waits, so that a busy relay gives weaker moves and not later ones.
    hurry: Arc<AtomicBool>,
}

impl BotPool {
    pub fn new(games: &'static [Game], max_threads: usize) -> Self {
        Self { games, max_threads, running: JoinSet::new(), waiting: None, hurry: Arc::default() }
    }

    pub fn think(&mut self, id: BotRequestId, request: BotRequest) {
        self.waiting = Some((id, request));
        self.start_next();
    }

    /// Waits for a move. It gives `None` at once if no thread is running.
    pub async fn thought(&mut self) -> Option<Input<'static>> {
        let thought = self.running.join_next().await?.ok();
        self.start_next();
        thought
    }

    fn start_next(&mut self) {
        if let Some((id, request)) = self.waiting.take_if(|_| self.running.len() < self.max_threads)
        {
            let (games, hurry) = (self.games, self.hurry.clone());
            self.running.spawn_blocking(move || {
                let watchdog = Watchdog { is_for_rooms: false };
                watchdog.begin(Call::of_bot(id, &request));
                let thought = bot::solve(games, id, &request, || hurry.load(Relaxed));
                watchdog.end();
                thought
            });
        }
        self.hurry.store(self.waiting.is_some(), Relaxed);
    }
}
