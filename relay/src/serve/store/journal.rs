//! Carries work from the switchboard to the store's thread, one batch at a time. What comes while
//! a batch is being written makes up the next, so batches grow with the load.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use stringphone_shared::Time;
use stringphone_shared::room::{Record, RoomCode, Switchboard};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::{Loaded, Store};
use crate::serve::clock::now;
use crate::serve::metrics::METRICS;

const RETRY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Batch {
    records: Vec<Record>,
    loads: Vec<RoomCode>,
    loaded: Vec<(RoomCode, Loaded)>,
    sweep: Option<(Vec<RoomCode>, SystemTime)>,
    written: bool,
    /// Why it is not yet done.
    failure: Option<anyhow::Error>,
}

struct Worker {
    batches: Sender<Batch>,
    reports: UnboundedReceiver<Batch>,
    thread: JoinHandle<()>,
    busy: bool,
}

pub struct Journal {
    /// None for the memory store.
    worker: Option<Worker>,
    expiry: Duration,
    /// No room comes into memory and leaves again between two sweeps.
    sweep_every: Duration,
    next_sweep: Time,
}

impl Journal {
    pub fn start(store: Option<Box<dyn Store>>, idle: Duration, expiry: Duration) -> Self {
        let worker = store.map(|mut store| {
            let ((batches, inbox), (outbox, reports)) =
                (mpsc::channel::<Batch>(), unbounded_channel());
            let thread = thread::spawn(move || {
                for mut batch in inbox {
                    if batch.failure.is_some() {
                        thread::sleep(RETRY);
                    }
                    batch.failure = batch.run(&mut *store).err();
                    let _ = outbox.send(batch);
                }
            });
            Worker { batches, reports, thread, busy: false }
        });
        Self { worker, expiry, sweep_every: idle / 2, next_sweep: now() }
    }

    pub fn take_work(&mut self, switchboard: &mut Switchboard) {
        match &self.worker {
            None => switchboard.store_in_memory(now()),
            Some(Worker { busy: true, .. }) => {}
            Some(_) => {
                let records = std::iter::from_fn(|| switchboard.poll_record()).collect();
                let loads = std::iter::from_fn(|| switchboard.poll_load()).collect();
                self.send(Batch { records, loads, ..Batch::default() }, switchboard);
            }
        }
    }

    pub async fn report(&mut self) -> Batch {
        match &mut self.worker {
            Some(worker) => worker.reports.recv().await.expect("the store's thread has died"),
            None => std::future::pending().await,
        }
    }

    pub fn handle_report(&mut self, batch: Batch, switchboard: &mut Switchboard) {
        match (&batch.failure, METRICS.store_down.get() != 0) {
            (Some(error), false) => tracing::error!(
                "the store has failed, and moves wait until it works again: {error:#}"
            ),
            (None, true) => tracing::info!("the store works again"),
            _ => {}
        }
        METRICS.store_down.set(batch.failure.is_some().into());
        switchboard.set_store_down(batch.failure.is_some());
        if batch.failure.is_some() {
            return self.send(batch, switchboard);
        }
        self.worker.iter_mut().for_each(|worker| worker.busy = false);
        METRICS.records.add(batch.records.len() as u64);
        METRICS.batches.add((!batch.records.is_empty()).into());
        batch.records.iter().for_each(|record| switchboard.handle_stored(record));
        for (room, loaded) in batch.loaded {
            match loaded {
                Loaded::Records(records) => switchboard.handle_loaded(now(), room, Some(&records)),
                Loaded::Damaged => {
                    tracing::error!("a room in the store is damaged, and was left as it is");
                    switchboard.handle_loaded(now(), room, None);
                }
            }
        }
    }

    /// Lets the store finish its batch and close.
    pub async fn close(self) {
        if let Some(Worker { batches, thread, .. }) = self.worker {
            drop(batches);
            let _ = tokio::task::spawn_blocking(|| thread.join()).await;
        }
    }

    fn send(&mut self, mut batch: Batch, switchboard: &Switchboard) {
        if now() >= self.next_sweep {
            self.next_sweep = now() + self.sweep_every;
            let oldest =
                SystemTime::now().checked_sub(self.expiry).unwrap_or(UNIX_EPOCH).max(UNIX_EPOCH);
            batch.sweep = Some((switchboard.rooms().collect(), oldest));
        }
        let has_work =
            !batch.records.is_empty() || !batch.loads.is_empty() || batch.sweep.is_some();
        if let Some(worker) = self.worker.as_mut().filter(|_| has_work) {
            worker.busy = worker.batches.send(batch).is_ok();
        }
    }
}

impl Batch {
    /// Does what is left to do. The sweep is first, as it may be what makes space.
    fn run(&mut self, store: &mut dyn Store) -> anyhow::Result<()> {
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
