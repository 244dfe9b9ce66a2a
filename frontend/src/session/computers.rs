//! Computer players choose their moves in a web worker, so that the page never stalls. The worker
//! is fetched on first use, and again and again if that fails.

use std::time::Duration;

use stringphone_shared::Time;
use stringphone_shared::games::BotRequest;
use stringphone_shared::room::BotRequestId;
use yew::Callback;

use super::bot_worker::BotWorker;
use super::signal::{Signal, WorkerEvent};

const RETRY: Duration = Duration::from_secs(2);

pub struct Computers {
    signals: Callback<Signal>,
    worker: Option<BotWorker>,
    request: Option<(BotRequestId, BotRequest)>,
    /// After a failure, the worker is fetched again at this time. It is cleared once one has answered.
    retry_at: Option<Time>,
}

impl Computers {
    pub fn new(signals: Callback<Signal>) -> Self {
        Self { signals, worker: None, request: None, retry_at: None }
    }

    pub fn is_missing(&self) -> bool {
        self.retry_at.is_some()
    }

    /// The switchboard makes no further request until this one is answered.
    pub fn think(&mut self, id: BotRequestId, request: BotRequest) {
        self.request = Some((id, request));
        self.ask();
    }

    /// Fetches the worker, if there is work for it.
    pub fn start_worker(&mut self, now: Time) {
        if self.request.is_some()
            && self.worker.is_none()
            && self.retry_at.is_none_or(|time| time <= now)
        {
            self.worker = BotWorker::start(self.signals.reform(Signal::BotWorker));
            if self.worker.is_none() {
                self.retry_at = Some(now + RETRY);
            }
        }
    }

    /// Gives the move, once the worker has chosen one.
    pub fn handle_event(
        &mut self,
        now: Time,
        event: WorkerEvent,
    ) -> Option<(BotRequestId, Option<String>)> {
        match event {
            WorkerEvent::Ready => self.ask(),
            WorkerEvent::Answer(answer) => {
                self.retry_at = None;
                return Some((self.request.take()?.0, answer));
            }
            WorkerEvent::Failed => (self.worker, self.retry_at) = (None, Some(now + RETRY)),
        }
        None
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        self.retry_at.filter(|_| self.worker.is_none() && self.request.is_some())
    }

    fn ask(&self) {
        if let Some((worker, (_, request))) = self.worker.as_ref().zip(self.request.as_ref()) {
            worker.ask(request);
        }
    }
}
