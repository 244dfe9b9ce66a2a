//! A bounded number of threads think for all the relay's computer players.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use stringphone_shared::games::BotRequest;
use stringphone_shared::room::{BotRequestId, Switchboard};
use tokio::task::JoinSet;

use crate::thinking;

pub struct Thinkers {
    most: usize,
    running: JoinSet<(BotRequestId, Option<String>)>,
    next: Option<(BotRequestId, BotRequest)>,
    /// Set while a request waits, so that a crowd gets weaker moves and not later ones.
    hurry: Arc<AtomicBool>,
}

impl Thinkers {
    pub fn new(most: usize) -> Self {
        Self { most, running: JoinSet::new(), next: None, hurry: Arc::default() }
    }

    pub fn take_work(&mut self, switchboard: &mut Switchboard) {
        while let Some((id, request)) = self.next.take().or_else(|| switchboard.poll_bot_request())
        {
            if self.running.len() >= self.most {
                self.next = Some((id, request));
                break;
            }
            let hurry = self.hurry.clone();
            self.running
                .spawn_blocking(move || (id, thinking::solve(&request, || hurry.load(Relaxed))));
        }
        self.hurry.store(self.next.is_some(), Relaxed);
    }

    /// Gives nothing at once if nobody is thinking.
    pub async fn answer(&mut self) -> Option<(BotRequestId, Option<String>)> {
        self.running.join_next().await?.ok()
    }
}
