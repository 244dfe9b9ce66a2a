//! Carries work from the switchboard to the store's thread, one batch at a time. What comes while
//! a batch is being written makes up the next, so batches grow with the load.

use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use stringphone_shared::Time;
use stringphone_shared::room::{RoomCode, Switchboard};

use crate::serve::clock::now;
use crate::serve::metrics::METRICS;
use crate::serve::store::{Batch, LeaseExpired, Loaded, Worker};

const RETRY: Duration = Duration::from_millis(500);
/// The least time between batches. A commit costs as much as a dozen records, so a busy relay
/// gathers them, while a quiet one writes at once.
const BATCH_INTERVAL: Duration = Duration::from_millis(4);
/// A batch of so many records shows that the relay is busy.
const BUSY_BATCH: usize = 4;
const RENEW_EVERY: Duration = Duration::from_secs(1);
/// After a crash, a room that was in play counts as last used at most this long before it.
const LONGEST_BETWEEN_SWEEPS: Duration = Duration::from_secs(60);
/// The most rooms that may wait to be loaded. Callers for further rooms must dial again.
const MAX_LOADS: usize = 4096;

/// What a batch found out that the driver must act on.
#[derive(Default)]
pub struct Findings {
    /// The machines of all live relays, if the batch renewed the lease.
    pub relays: Option<Vec<IpAddr>>,
    /// The rooms that turned out to be another relay's, each with its host.
    pub elsewhere: Vec<(RoomCode, SocketAddr)>,
    /// All the rooms that were asked for.
    pub loaded: Vec<RoomCode>,
    /// If the relay is busy, when the next batch may go.
    pub busy_until: Option<Time>,
}

pub struct Journal {
    /// The memory store has no worker.
    worker: Option<Worker>,
    /// The next batch, which may be one that failed.
    next: Batch,
    /// When the next batch may go. It is `None` while the worker has one.
    ready_at: Option<Time>,
    sent_at: Time,
    /// Only a shared store has a lease to renew.
    next_renewal: Option<Time>,
    expiry: Duration,
    /// This is so short that no room comes into memory and leaves again between two sweeps.
    sweep_every: Duration,
    next_sweep: Time,
    has_more_to_sweep: bool,
}

impl Journal {
    pub fn new(worker: Option<Worker>, idle: Duration, expiry: Duration) -> Self {
        let sweep_every = (idle / 2).min(LONGEST_BETWEEN_SWEEPS);
        let next_renewal = worker.as_ref().is_some_and(Worker::is_shared).then(now);
        Self {
            worker,
            next: Batch::default(),
            ready_at: Some(now()),
            sent_at: now(),
            next_renewal,
            expiry,
            sweep_every,
            // Those who were playing when the relay stopped get time to come back before anything expires.
            next_sweep: now() + sweep_every,
            has_more_to_sweep: false,
        }
    }

    pub fn has_store(&self) -> bool {
        self.worker.is_some()
    }

    pub fn load(&mut self, room: RoomCode, switchboard: &mut Switchboard) {
        match self.worker {
            None => switchboard.handle_loaded(now(), room, Some(&[])),
            Some(_) if self.next.loads.len() >= MAX_LOADS => {
                drop(switchboard.handle_elsewhere(room))
            }
            Some(_) => self.next.loads.push(room),
        }
    }

    pub fn take_work(&mut self, switchboard: &mut Switchboard) {
        let Some(worker) = &self.worker else {
            while let Some(record) = switchboard.poll_record() {
                switchboard.handle_stored(&record);
            }
            return;
        };
        let (now, batch) = (now(), &mut self.next);
        if self.ready_at.is_none_or(|time| now < time) {
            return;
        }
        if batch.failure.is_none() {
            batch.records.extend(std::iter::from_fn(|| switchboard.poll_record()));
        }
        if let Some(renewal) = self.next_renewal.as_mut().filter(|time| now >= **time) {
            (*renewal, batch.renew) = (now + RENEW_EVERY, true);
        }
        let oldest = || {
            SystemTime::now()
                .checked_sub(self.expiry + self.sweep_every)
                .unwrap_or(UNIX_EPOCH)
                .max(UNIX_EPOCH)
        };
        // A full store needs its sweep at once.
        if now >= self.next_sweep || batch.failure.is_some() {
            batch.sweep = Some((switchboard.rooms().collect(), oldest()));
            self.next_sweep = now + self.sweep_every;
        } else if self.has_more_to_sweep {
            batch.sweep = Some((Vec::new(), oldest()));
        }
        if batch.renew
            || batch.sweep.is_some()
            || batch.failure.is_some()
            || !batch.records.is_empty()
            || !batch.loads.is_empty()
        {
            match worker.try_send(std::mem::take(batch)) {
                Some(unsent) => (*batch, self.ready_at) = (unsent, Some(now + BATCH_INTERVAL)),
                None => (self.ready_at, self.sent_at) = (None, now),
            }
        }
    }

    /// When [`take_work`](Self::take_work) should be called again, though nothing else happens.
    pub fn poll_timeout(&self) -> Option<Time> {
        let ready = self.ready_at?;
        if ready > now() { Some(ready) } else { self.next_renewal }
    }

    pub async fn report(&mut self) -> Batch {
        match &mut self.worker {
            Some(worker) => worker.report().await,
            None => std::future::pending().await,
        }
    }

    pub fn handle_report(&mut self, mut batch: Batch, switchboard: &mut Switchboard) -> Findings {
        self.ready_at = Some(self.sent_at + BATCH_INTERVAL);
        let mut update = Findings { relays: batch.relays.take(), ..Findings::default() };
        if batch.failure.as_ref().is_some_and(anyhow::Error::is::<LeaseExpired>) {
            tracing::warn!("this relay's lease ran out, so its rooms will be loaded again");
            switchboard.abandon_rooms();
            self.next = Batch { renew: true, ..Batch::default() };
            return update;
        }
        note_health(batch.failure.as_ref());
        switchboard.handle_store_down(now(), batch.failure.is_some());
        if batch.failure.is_some() {
            batch.loads.append(&mut self.next.loads);
            (self.next, self.ready_at) = (batch, Some(now() + RETRY));
            return update;
        }
        self.has_more_to_sweep = batch.has_more_to_sweep;
        update.busy_until = self.ready_at.filter(|_| batch.records.len() >= BUSY_BATCH);
        METRICS.records.add(batch.records.len() as u64);
        METRICS.batches.add((!batch.records.is_empty()).into());
        batch.records.iter().for_each(|record| switchboard.handle_stored(record));
        for (room, loaded) in batch.loaded {
            match loaded {
                Loaded::Elsewhere(host) => update.elsewhere.push((room, host)),
                Loaded::Records(records)
                    if records.is_empty() || switchboard.restore(now(), &records).is_ok() =>
                {
                    switchboard.handle_loaded(now(), room, Some(&[]));
                }
                Loaded::Records(_) | Loaded::Damaged => {
                    tracing::error!("a room in the store is damaged, and was left as it is");
                    switchboard.handle_loaded(now(), room, None);
                }
            }
            update.loaded.push(room);
        }
        update
    }

    /// Lets the store finish its batch and close.
    pub async fn close(&mut self) {
        if let Some(worker) = self.worker.take() {
            worker.close().await;
        }
    }
}

fn note_health(failure: Option<&anyhow::Error>) {
    match (failure, METRICS.store_down.get() != 0) {
        (Some(error), false) => {
            tracing::error!("the store has failed, and moves wait until it works again: {error:#}")
        }
        (None, true) => tracing::info!("the store works again"),
        _ => {}
    }
    METRICS.store_down.set(failure.is_some().into());
}
