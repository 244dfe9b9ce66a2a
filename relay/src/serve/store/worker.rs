//! Runs a store on a thread of its own. A batch goes in, and comes back with its results.

use std::net::IpAddr;
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use stringphone_shared::room::{Record, RoomCode};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::backend::{Loaded, SharedStore, Store};

/// The most jobs that may wait for the thread. All but one of them are directory queries.
const MAX_JOBS: usize = 4096;

type Query = Box<dyn FnOnce(&mut dyn SharedStore) + Send>;

enum Job {
    Batch(Batch),
    Query(Query),
    Close,
}

/// Work for the store, and its results. A batch that failed can be sent again, and then does only
/// what is left.
#[derive(Default)]
pub struct Batch {
    /// Whether to renew the lease, which fills in `relays`.
    pub renew: bool,
    pub relays: Option<Vec<IpAddr>>,
    pub records: Vec<Record>,
    pub written: bool,
    /// Each of these rooms moves to `loaded` once it has been read.
    pub loads: Vec<RoomCode>,
    pub loaded: Vec<(RoomCode, Loaded)>,
    /// The arguments for [`Store::sweep`], if a sweep is due.
    pub sweep: Option<(Vec<RoomCode>, SystemTime)>,
    pub has_more_to_sweep: bool,
    /// The error that stopped the batch before it was done.
    pub failure: Option<anyhow::Error>,
}

impl Batch {
    /// Does what is left to do. The sweep comes before the records, as it may be what makes space.
    fn run(&mut self, store: &mut dyn Store) -> anyhow::Result<()> {
        if let Some(shared) = store.shared().filter(|_| self.renew) {
            self.relays = Some(shared.renew()?);
        }
        if let Some((in_use, oldest)) = &self.sweep {
            self.has_more_to_sweep = store.sweep(in_use, *oldest)?;
            self.sweep = None;
        }
        if !self.written && !self.records.is_empty() {
            store.append(&self.records)?;
            self.written = true;
        }
        while let Some(&room) = self.loads.last() {
            self.loaded.push((room, store.load(room)?));
            self.loads.pop();
        }
        Ok(())
    }
}

pub struct Worker {
    jobs: SyncSender<Job>,
    reports: UnboundedReceiver<Batch>,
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

    /// Waits for the batch that was sent to come back.
    pub async fn report(&mut self) -> Batch {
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

fn work(mut store: Box<dyn Store>, jobs: &Receiver<Job>, reports: &UnboundedSender<Batch>) {
    for job in jobs {
        match job {
            Job::Batch(mut batch) => {
                batch.failure = batch.run(&mut *store).err();
                let _ = reports.send(batch);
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
