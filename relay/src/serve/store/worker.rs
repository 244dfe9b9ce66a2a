//! Runs a store on a thread of its own. A batch goes in, and a report comes back.

use std::net::IpAddr;
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use stringphone_shared::room::{Loaded, Record, RoomCode};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::backend::{LeaseExpired, SharedStore, Store, Sweep};

/// The most jobs that may wait for the thread. All but one of them are directory queries.
const MAX_JOBS: usize = 4096;

type Query = Box<dyn FnOnce(&mut dyn SharedStore) + Send>;

enum Job {
    Batch(Batch),
    Query(Query),
    Close,
}

/// Work for the store.
#[derive(Default)]
pub struct Batch {
    pub renews_lease: bool,
    pub loads: Vec<RoomCode>,
    /// The rooms to renew.
    pub in_use: Vec<(RoomCode, Duration)>,
    pub sweep: Option<Sweep>,
    pub records: Vec<Record>,
    /// Rooms whose closing is stored, and whose traces are now to be scrubbed.
    pub closed: Vec<RoomCode>,
}

/// What has come of a batch.
#[derive(Default)]
pub struct Report {
    /// The machines of all live relays, if the lease was renewed.
    pub relays: Option<Vec<IpAddr>>,
    pub loaded: Vec<(RoomCode, Loaded)>,
    pub has_more_to_sweep: bool,
    pub stored: Vec<Record>,
    pub scrubbed: Vec<RoomCode>,
    /// The error that stopped the batch.
    pub failure: Option<anyhow::Error>,
    /// The work that was not done because of the failure.
    pub left: Batch,
}

impl Report {
    pub fn has_lost_lease(&self) -> bool {
        self.failure.as_ref().is_some_and(anyhow::Error::is::<LeaseExpired>)
    }
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        let has_lists =
            !(self.loads.is_empty() && self.in_use.is_empty() && self.records.is_empty());
        !(has_lists || self.renews_lease || self.sweep.is_some() || !self.closed.is_empty())
    }

    /// Puts work that has come since after what is left of this batch.
    pub fn append(&mut self, later: Self) {
        self.loads.extend(later.loads);
        self.in_use.extend(later.in_use);
        self.records.extend(later.records);
        self.closed.extend(later.closed);
    }

    /// Takes each job off the batch once it is done. The records come after the loads and the sweep, which
    /// still work in a full store and may free it.
    fn run(&mut self, store: &mut dyn Store, report: &mut Report) -> anyhow::Result<()> {
        if let Some(shared) = store.shared().filter(|_| self.renews_lease) {
            report.relays = Some(shared.renew_lease()?);
            self.renews_lease = false;
        }
        if !self.closed.is_empty() {
            store.scrub();
            report.scrubbed = std::mem::take(&mut self.closed);
        }
        if !self.in_use.is_empty() {
            store.renew_rooms(&self.in_use)?;
            self.in_use.clear();
        }
        // A room that is loaded first could be swept away before its host is known to be in memory.
        if let Some(sweep) = &self.sweep {
            report.has_more_to_sweep = store.sweep(sweep)?;
            self.sweep = None;
        }
        while let Some(&room) = self.loads.last() {
            report.loaded.push((room, store.load(room)?));
            self.loads.pop();
        }
        if !self.records.is_empty() {
            store.append(&self.records)?;
            report.stored = std::mem::take(&mut self.records);
        }
        Ok(())
    }
}

pub struct Worker {
    jobs: SyncSender<Job>,
    reports: UnboundedReceiver<Report>,
    thread: JoinHandle<()>,
    is_shared: bool,
}

impl Worker {
    pub fn start(mut store: Box<dyn Store>) -> Self {
        let is_shared = store.shared().is_some();
        let (jobs, inbox) = mpsc::sync_channel(MAX_JOBS);
        let (outbox, reports) = unbounded_channel();
        let thread = thread::spawn(move || work(store, &inbox, &outbox));
        Self { jobs, reports, thread, is_shared }
    }

    /// Whether several relays share the store.
    pub fn is_shared(&self) -> bool {
        self.is_shared
    }

    pub fn query_sender(&self) -> QuerySender {
        QuerySender(self.jobs.clone())
    }

    /// Gives the batch back if the queue is full.
    pub fn try_send(&self, batch: Batch) -> Option<Batch> {
        match self.jobs.try_send(Job::Batch(batch)) {
            Err(TrySendError::Full(Job::Batch(unsent))) => Some(unsent),
            _ => None,
        }
    }

    /// Waits for the report on the batch that was sent.
    pub async fn report(&mut self) -> Report {
        self.reports.recv().await.expect("the store's thread has died")
    }

    /// Lets the store finish its batch and close.
    pub async fn close(self) {
        let Self { jobs, thread, .. } = self;
        let close = move || jobs.send(Job::Close).ok().map(|()| thread.join());
        let _ = tokio::task::spawn_blocking(close).await;
    }
}

/// Runs queries on a shared store, between its batches.
pub struct QuerySender(SyncSender<Job>);

impl QuerySender {
    /// Says whether the queue had space.
    pub fn try_send(&self, query: Query) -> bool {
        self.0.try_send(Job::Query(query)).is_ok()
    }
}

fn work(mut store: Box<dyn Store>, jobs: &Receiver<Job>, reports: &UnboundedSender<Report>) {
    for job in jobs {
        match job {
            Job::Batch(mut batch) => {
                let mut report = Report::default();
                let failure = batch.run(&mut *store, &mut report).err();
                let _ = reports.send(Report { failure, left: batch, ..report });
            }
            Job::Query(query) => store.shared().map_or((), query),
            Job::Close => break,
        }
    }
    if let Some(Err(error)) = store.shared().map(SharedStore::release) {
        tracing::warn!(
            "cannot hand the rooms over; the others take them when the lease runs out: {error:#}"
        );
    }
}
