//! Carries work to the store's thread, one batch at a time. What comes while a batch is being written
//! makes up the next, so batches grow with the load.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use stringphone_shared::Time;
use stringphone_shared::room::Switchboard;

use crate::serve::clock::now;
use crate::serve::metrics::METRICS;
use crate::serve::store::{Batch, Report, Sweep, Worker};

const RETRY: Duration = Duration::from_millis(500);
/// The least time between batches. A flush costs as much as dozens of records, so a busy relay
/// gathers them, while a quiet one writes at once.
const BATCH_INTERVAL: Duration = Duration::from_millis(4);
const RENEW_EVERY: Duration = Duration::from_secs(1);
/// After a crash, a room that was in play counts as last used at most this long before it.
const LONGEST_BETWEEN_SWEEPS: Duration = Duration::from_secs(60);

pub struct Journal {
    /// The driver adds to this batch. The switchboard bounds its loads and records.
    pub next: Batch,
    worker: Worker,
    /// When the next batch may go. It is `None` while the worker has one.
    ready_at: Option<Time>,
    sent_at: Time,
    /// Only a shared store has a lease to renew.
    next_renewal: Option<Time>,
    expiry: Duration,
    /// The interval is so short that no visited room comes into memory and leaves again between two sweeps.
    sweep_every: Duration,
    next_sweep: Time,
    has_more_to_sweep: bool,
    /// Why the last batch failed, if it did.
    failure: Option<String>,
}

impl Journal {
    pub fn new(worker: Worker, idle: Duration, expiry: Duration) -> Self {
        let sweep_every = (idle / 2).min(LONGEST_BETWEEN_SWEEPS);
        Self {
            next: Batch::default(),
            next_renewal: worker.is_shared().then(now),
            worker,
            ready_at: Some(now()),
            sent_at: now(),
            expiry,
            sweep_every,
            // Those who were playing when the relay stopped get time to come back before anything expires.
            next_sweep: now() + sweep_every,
            has_more_to_sweep: false,
            failure: None,
        }
    }

    /// Sends the next batch if its time has come, with any upkeep that is due.
    pub fn send_batch(&mut self, switchboard: &Switchboard) {
        let (now, batch) = (now(), &mut self.next);
        if self.ready_at.is_none_or(|time| now < time) {
            return;
        }
        if let Some(renewal) = self.next_renewal.as_mut().filter(|time| now >= **time) {
            (*renewal, batch.renews_lease) = (now + RENEW_EVERY, true);
        }
        if now >= self.next_sweep {
            (self.next_sweep, self.has_more_to_sweep) = (now + self.sweep_every, true);
            batch.in_use.extend(
                switchboard
                    .rooms()
                    .filter(|&room| switchboard.is_visited(room))
                    .map(|room| (room, Duration::ZERO)),
            );
        }
        if self.has_more_to_sweep {
            let oldest = SystemTime::now().checked_sub(self.expiry + self.sweep_every);
            let oldest = oldest.unwrap_or(UNIX_EPOCH).max(UNIX_EPOCH);
            batch.sweep = Some(Sweep { oldest, in_memory: switchboard.rooms().collect() });
        }
        if !batch.is_empty() {
            match self.worker.try_send(std::mem::take(batch)) {
                Some(unsent) => (*batch, self.ready_at) = (unsent, Some(now + BATCH_INTERVAL)),
                None => (self.ready_at, self.sent_at) = (None, now),
            }
        }
    }

    /// When [`send_batch`](Self::send_batch) should be called again, though nothing else happens.
    pub fn poll_timeout(&self) -> Option<Time> {
        let ready = self.ready_at?;
        if ready > now() { Some(ready) } else { self.next_renewal }
    }

    /// Waits for what has come of the last batch. Work that failed is kept, and is tried again together
    /// with what comes meanwhile, which may free a full store.
    pub async fn report(&mut self) -> Report {
        let mut report = self.worker.report().await;
        self.ready_at = Some(self.sent_at + BATCH_INTERVAL);
        METRICS.records.add(report.stored.len() as u64);
        METRICS.batches.add((!report.stored.is_empty()).into());
        if report.has_lost_lease() {
            tracing::warn!("this relay's lease ran out, so its rooms will be loaded again");
            self.next = Batch { renews_lease: true, ..Batch::default() };
            return report;
        }
        self.note_health(report.failure.as_ref().map(|error| format!("{error:#}")));
        // A full store needs a sweep at once.
        self.has_more_to_sweep = report.has_more_to_sweep || report.failure.is_some();
        if report.failure.is_some() {
            let later = std::mem::replace(&mut self.next, std::mem::take(&mut report.left));
            self.next.append(later);
            self.ready_at = Some(now() + RETRY);
        }
        report
    }

    /// Lets the store finish its batch and close.
    pub async fn close(self) {
        self.worker.close().await;
    }

    /// The cause can change, as when Redis comes back with the wrong settings.
    fn note_health(&mut self, failure: Option<String>) {
        match &failure {
            _ if failure == self.failure => return,
            Some(cause) => tracing::error!(
                "the store has failed, and moves wait until it works again: {cause}"
            ),
            None => tracing::info!("the store works again"),
        }
        METRICS.store_down.set(failure.is_some().into());
        self.failure = failure;
    }
}
