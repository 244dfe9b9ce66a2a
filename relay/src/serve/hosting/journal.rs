//! Carries work from the switchboard to the store's thread, one batch at a time. What comes while
//! a batch is being written makes up the next, so batches grow with the load.

use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use stringphone_shared::Time;
use stringphone_shared::room::{RoomCode, Switchboard};
use tokio::sync::oneshot;

use crate::serve::clock::now;
use crate::serve::metrics::METRICS;
use crate::serve::store::{Batch, LeaseExpired, Loaded, Report, Sweep, Worker};

const RETRY: Duration = Duration::from_millis(500);
/// The least time between batches. A flush costs as much as dozens of records, so a busy relay
/// gathers them, while a quiet one writes at once.
const BATCH_INTERVAL: Duration = Duration::from_millis(4);
/// A batch that fails goes on growing up to this many records, since a later one may free a full store.
const MAX_BATCH: usize = 65_536;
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
    /// Why the last batch failed, if it did.
    failure: Option<String>,
    /// These rooms are to be closed once they have been loaded.
    to_close: Vec<(RoomCode, oneshot::Sender<bool>)>,
    /// Those who have closed a room, and wait for that to be stored.
    closers: Vec<oneshot::Sender<bool>>,
    /// How many of the closers wait only for the batch that the worker has.
    closers_in_batch: usize,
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
            failure: None,
            to_close: Vec::new(),
            closers: Vec::new(),
            closers_in_batch: 0,
        }
    }

    /// Closes a room, and answers whether there was one once that is stored and erased.
    pub fn close_room(
        &mut self,
        room: RoomCode,
        answer: oneshot::Sender<bool>,
        switchboard: &mut Switchboard,
    ) {
        match (switchboard.close_room(now(), room), &self.worker) {
            (found, None) => _ = answer.send(found),
            (true, Some(_)) => self.closers.push(answer),
            (false, Some(_)) => {
                self.to_close.retain(|(_, answer)| !answer.is_closed());
                self.to_close.push((room, answer));
                self.load(room, switchboard);
            }
        }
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
        let space = MAX_BATCH - batch.records.len();
        batch.records.extend(std::iter::from_fn(|| switchboard.poll_record()).take(space));
        self.closers.retain(|answer| !answer.is_closed());
        self.closers_in_batch =
            if batch.records.len() < MAX_BATCH { self.closers.len() } else { 0 };
        batch.scrubs |= self.closers_in_batch > 0;
        if let Some(renewal) = self.next_renewal.as_mut().filter(|time| now >= **time) {
            (*renewal, batch.renews_lease) = (now + RENEW_EVERY, true);
        }
        if now >= self.next_sweep {
            (self.next_sweep, self.has_more_to_sweep) = (now + self.sweep_every, true);
            batch.visited =
                switchboard.rooms().filter(|&room| switchboard.is_visited(room)).collect();
        }
        if self.has_more_to_sweep {
            let oldest = SystemTime::now().checked_sub(self.expiry + self.sweep_every);
            let oldest = oldest.unwrap_or(UNIX_EPOCH).max(UNIX_EPOCH);
            batch.sweep = Some(Sweep { oldest, in_memory: switchboard.rooms().collect() });
        }
        if !batch.is_empty() {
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

    pub async fn report(&mut self) -> Report {
        match &mut self.worker {
            Some(worker) => worker.report().await,
            None => std::future::pending().await,
        }
    }

    pub fn handle_report(&mut self, report: Report, switchboard: &mut Switchboard) -> Findings {
        let mut findings = Findings { relays: report.relays, ..Findings::default() };
        self.ready_at = Some(self.sent_at + BATCH_INTERVAL);
        let error = report.failure.as_ref().map(|(error, _)| error);
        if error.is_some_and(anyhow::Error::is::<LeaseExpired>) {
            tracing::warn!("this relay's lease ran out, so its rooms will be loaded again");
            switchboard.abandon_rooms();
            (self.to_close, self.closers) = Default::default();
            self.next = Batch { renews_lease: true, ..Batch::default() };
            return findings;
        }
        self.note_health(error.map(|error| format!("{error:#}")));
        switchboard.handle_store_down(now(), error.is_some());
        // A full store needs a sweep at once.
        self.has_more_to_sweep = report.has_more_to_sweep || error.is_some();
        match report.failure {
            Some((_, mut left)) => {
                left.loads.append(&mut self.next.loads);
                left.visited.append(&mut self.next.visited);
                (self.next, self.ready_at) = (left, Some(now() + RETRY));
            }
            None => {
                self.closers.drain(..self.closers_in_batch).for_each(|answer| _ = answer.send(true))
            }
        }
        METRICS.records.add(report.stored.len() as u64);
        METRICS.batches.add((!report.stored.is_empty()).into());
        report.stored.iter().for_each(|record| switchboard.handle_stored(record));
        for (room, loaded) in report.loaded {
            findings.elsewhere.extend(self.handle_loaded(room, loaded, switchboard));
        }
        findings
    }

    /// Gives the room and its host, if that is another relay.
    fn handle_loaded(
        &mut self,
        room: RoomCode,
        loaded: Loaded,
        switchboard: &mut Switchboard,
    ) -> Option<(RoomCode, SocketAddr)> {
        let is_stored = matches!(&loaded, Loaded::Records(records) if !records.is_empty());
        let is_sound = match &loaded {
            Loaded::Records(records) => !is_stored || switchboard.restore(now(), records).is_ok(),
            other => *other != Loaded::Damaged,
        };
        for (_, answer) in self.to_close.extract_if(.., |(other, _)| *other == room) {
            match switchboard.close_room(now(), room) {
                true => self.closers.push(answer),
                false => _ = answer.send(false),
            }
        }
        if let Loaded::Elsewhere(host) = loaded {
            return Some((room, host));
        }
        if !is_sound {
            tracing::error!("a room in the store is damaged, and was left as it is");
        }
        switchboard.handle_loaded(now(), room, is_sound.then_some(&[]));
        self.next.visited.extend((is_stored && switchboard.is_visited(room)).then_some(room));
        None
    }

    /// Lets the store finish its batch and close.
    pub async fn close(&mut self) {
        if let Some(worker) = self.worker.take() {
            worker.close().await;
        }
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
