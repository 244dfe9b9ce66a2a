//! Carries work from the switchboard to the store's thread, one batch at a time. What comes while
//! a batch is being written makes up the next, so batches grow with the load.

use std::net::{IpAddr, SocketAddr};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use stringphone_shared::Time;
use stringphone_shared::room::{Record, RoomCode, Switchboard};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::cluster::{Cluster, Lapsed, Shared};
use super::{Loaded, Store};
use crate::serve::clock::now;
use crate::serve::door::Door;
use crate::serve::metrics::METRICS;

const RETRY: Duration = Duration::from_millis(500);
/// The least time between batches. A commit costs as much as a dozen records, so a busy relay
/// gathers them, while a quiet one writes at once.
const GATHER: Duration = Duration::from_millis(8);
const RENEW_EVERY: Duration = Duration::from_secs(1);
/// Questions for the directory that may wait for the store's thread.
const MAX_JOBS: usize = 4096;

type Errand = Box<dyn FnOnce(&mut dyn Shared) + Send>;

pub enum Job {
    Batch(Batch),
    Errand(Errand),
    Close,
}

#[derive(Default)]
pub struct Batch {
    renew: bool,
    relays: Option<Vec<IpAddr>>,
    records: Vec<Record>,
    loads: Vec<RoomCode>,
    loaded: Vec<(RoomCode, Loaded)>,
    sweep: Option<(Vec<RoomCode>, SystemTime)>,
    written: bool,
    /// Why it is not yet done.
    failure: Option<anyhow::Error>,
}

struct Worker {
    jobs: SyncSender<Job>,
    reports: UnboundedReceiver<Batch>,
    thread: JoinHandle<()>,
}

pub struct Journal {
    /// None for the memory store.
    worker: Option<Worker>,
    /// The next batch, which may be one that failed.
    next: Batch,
    /// None while a batch is out.
    ready_at: Option<Time>,
    sent_at: Time,
    /// None unless the store is shared.
    next_renewal: Option<Time>,
    expiry: Duration,
    /// No room comes into memory and leaves again between two sweeps.
    sweep_every: Duration,
    next_sweep: Time,
}

impl Journal {
    pub fn start(mut store: Option<Box<dyn Store>>, idle: Duration, expiry: Duration) -> Self {
        let next_renewal = store.as_mut().and_then(|store| store.shared()).map(|_| now());
        let worker = store.map(|store| {
            let ((jobs, inbox), (outbox, reports)) =
                (mpsc::sync_channel(MAX_JOBS), unbounded_channel());
            Worker { jobs, reports, thread: thread::spawn(move || work(store, &inbox, &outbox)) }
        });
        Self {
            worker,
            next: Batch::default(),
            ready_at: Some(now()),
            sent_at: now(),
            next_renewal,
            expiry,
            sweep_every: idle / 2,
            next_sweep: now(),
        }
    }

    pub fn cluster(&self) -> Option<Cluster> {
        self.next_renewal.and(self.worker.as_ref()).map(|worker| Cluster(worker.jobs.clone()))
    }

    pub fn load(&mut self, room: RoomCode, switchboard: &mut Switchboard) {
        match self.worker {
            None => switchboard.handle_loaded(now(), room, Some(&[])),
            Some(_) if self.next.loads.len() >= MAX_JOBS => {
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
        if now >= self.next_sweep {
            self.next_sweep = now + self.sweep_every;
            let oldest =
                SystemTime::now().checked_sub(self.expiry).unwrap_or(UNIX_EPOCH).max(UNIX_EPOCH);
            batch.sweep = Some((switchboard.rooms().collect(), oldest));
        }
        if batch.renew
            || batch.sweep.is_some()
            || batch.failure.is_some()
            || !batch.records.is_empty()
            || !batch.loads.is_empty()
        {
            match worker.jobs.try_send(Job::Batch(std::mem::take(batch))) {
                Err(mpsc::TrySendError::Full(Job::Batch(unsent))) => {
                    (*batch, self.ready_at) = (unsent, Some(now + GATHER))
                }
                _ => (self.ready_at, self.sent_at) = (None, now),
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
            Some(worker) => worker.reports.recv().await.expect("the store's thread has died"),
            None => std::future::pending().await,
        }
    }

    /// Gives the rooms that turned out to be another relay's.
    pub fn handle_report(
        &mut self,
        mut batch: Batch,
        switchboard: &mut Switchboard,
        door: &Door,
    ) -> Vec<(RoomCode, SocketAddr)> {
        self.ready_at = Some(self.sent_at + GATHER);
        if let Some(relays) = batch.relays.take() {
            door.set_relays(relays);
        }
        if batch.failure.as_ref().is_some_and(anyhow::Error::is::<Lapsed>) {
            tracing::warn!("this relay's lease ran out, so its rooms will be loaded again");
            switchboard.abandon_rooms();
            self.next = Batch { renew: true, ..Batch::default() };
            return Vec::new();
        }
        note_health(batch.failure.as_ref());
        switchboard.set_store_down(batch.failure.is_some());
        if batch.failure.is_some() {
            batch.loads.append(&mut self.next.loads);
            (self.next, self.ready_at) = (batch, Some(now() + RETRY));
            return Vec::new();
        }
        METRICS.records.add(batch.records.len() as u64);
        METRICS.batches.add((!batch.records.is_empty()).into());
        batch.records.iter().for_each(|record| switchboard.handle_stored(record));
        let mut elsewhere = Vec::new();
        for (room, loaded) in batch.loaded {
            match loaded {
                Loaded::Records(records) => switchboard.handle_loaded(now(), room, Some(&records)),
                Loaded::Elsewhere(host) => elsewhere.push((room, host)),
                Loaded::Damaged => {
                    tracing::error!("a room in the store is damaged, and was left as it is");
                    switchboard.handle_loaded(now(), room, None);
                }
            }
        }
        elsewhere
    }

    /// Lets the store finish its batch and close.
    pub async fn close(&mut self) {
        if let Some(Worker { jobs, thread, .. }) = self.worker.take() {
            let _ = tokio::task::spawn_blocking(move || {
                jobs.send(Job::Close).ok().map(|()| thread.join())
            })
            .await;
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

fn work(mut store: Box<dyn Store>, jobs: &Receiver<Job>, reports: &UnboundedSender<Batch>) {
    for job in jobs {
        match job {
            Job::Batch(mut batch) => {
                batch.failure = batch.run(&mut *store).err();
                let _ = reports.send(batch);
            }
            Job::Errand(errand) => store.shared().map_or((), errand),
            Job::Close => break,
        }
    }
    if let Some(Err(error)) = store.shared().map(Shared::release) {
        tracing::warn!(
            "cannot hand the rooms over; the others take them when the lease runs out: {error:#}"
        );
    }
}

impl Batch {
    /// Does what is left to do. The sweep comes before the records, as it may be what makes space.
    fn run(&mut self, store: &mut dyn Store) -> anyhow::Result<()> {
        if let Some(shared) = store.shared().filter(|_| self.renew) {
            self.relays = Some(shared.renew()?);
        }
        if let Some((in_use, oldest)) = &self.sweep {
            store.sweep(in_use, *oldest)?;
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
