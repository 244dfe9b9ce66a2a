//! Drives the switchboard from the relay's public UDP port.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use stringphone_shared::link::Gate;
use stringphone_shared::physical::Node;
use stringphone_shared::room::{RoomCode, Switchboard};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{interval, sleep_until};
use tokio_util::sync::CancellationToken;

use super::bot_pool::BotPool;
use super::forward::Forward;
use super::journal::Journal;
use super::queries::Query;
use crate::serve::admission::{ConnectionPermit, Directory, Limiter};
use crate::serve::clock::{instant, now};
use crate::serve::log;
use crate::serve::metrics::METRICS;
use crate::serve::port::{Batch, Path, Port};
use crate::serve::webrtc::Channels;

/// How soon a native peer that has gone gives its place back.
const PRUNE_EVERY: Duration = Duration::from_secs(1);

/// A peer that called the UDP port itself.
struct NativePeer {
    path: Path,
    permit: ConnectionPermit,
    /// This is set while the peer's room is hosted elsewhere.
    forward: Option<Forward>,
}

pub struct Driver {
    port: Arc<Port>,
    channels: Arc<Channels>,
    switchboard: Switchboard,
    journal: Journal,
    bots: BotPool,
    natives: HashMap<SocketAddr, NativePeer>,
    /// Directory lookups in progress, for rooms on devices.
    lookups: JoinSet<(RoomCode, Option<SocketAddr>)>,
    limiter: Limiter,
    directory: Arc<Directory>,
}

impl Driver {
    pub fn new(
        port: Arc<Port>,
        channels: Arc<Channels>,
        switchboard: Switchboard,
        journal: Journal,
        bots: BotPool,
        limiter: Limiter,
        directory: Arc<Directory>,
    ) -> Self {
        Self {
            port,
            channels,
            switchboard,
            journal,
            bots,
            natives: HashMap::new(),
            lookups: JoinSet::new(),
            limiter,
            directory,
        }
    }

    pub async fn run(mut self, mut queries: mpsc::Receiver<Query>, stopping: CancellationToken) {
        let mut timer = pin!(sleep_until(instant(now())));
        let mut stopped = pin!(stopping.cancelled());
        let mut pruning = interval(PRUNE_EVERY);
        let mut batch = Batch::new();
        loop {
            self.dispatch_work();
            self.flush(None);
            let deadline = [self.switchboard.poll_timeout(), self.journal.poll_timeout()]
                .into_iter()
                .flatten()
                .min()
                .map(instant);
            if let Some(deadline) =
                deadline.filter(|&deadline| deadline != timer.deadline() || timer.is_elapsed())
            {
                timer.as_mut().reset(deadline);
            }
            tokio::select! {
                received = self.port.receive(&mut batch) => match received {
                    Ok(()) => batch.datagrams().for_each(|(path, bytes)| self.handle_datagram(path, bytes)),
                    Err(error) => tracing::debug!(%error, "UDP receive failed"),
                },
                report = self.journal.report() => {
                    let findings = self.journal.handle_report(report, &mut self.switchboard);
                    if let Some(relays) = findings.relays {
                        self.limiter.set_relays(relays);
                    }
                    for (room, host) in findings.elsewhere {
                        self.redirect(room, Some(host)).await;
                    }
                }
                Some(Ok((room, host))) = self.lookups.join_next() => self.redirect(room, host).await,
                Some(query) = queries.recv() => self.handle_query(query),
                Some(answer) = self.bots.answer() => answer.give_to(&mut self.switchboard, now()),
                () = &mut timer, if deadline.is_some() => self.switchboard.handle_timeout(now()),
                _ = pruning.tick() => self.prune(),
                () = &mut stopped => break,
            }
        }
        // The store closes first, so that peers who dial again at once find the rooms free.
        self.journal.close().await;
        self.switchboard.hang_up();
        self.flush(None);
    }

    fn dispatch_work(&mut self) {
        while let Some(room) = self.switchboard.poll_load() {
            if room.is_on_device() {
                let directory = self.directory.clone();
                self.lookups.spawn(async move { (room, directory.resolve(room).await) });
            } else {
                self.journal.load(room, &mut self.switchboard);
            }
        }
        self.bots.take_work(&mut self.switchboard);
        self.journal.take_work(&mut self.switchboard);
        while let Some(fault) = self.switchboard.poll_fault() {
            log::report_fault(fault);
        }
        METRICS.rooms.set(self.switchboard.rooms().len() as u64);
    }

    fn handle_query(&mut self, query: Query) {
        match query {
            Query::Describe(room, answer) => {
                let rooms =
                    room.map_or_else(|| self.switchboard.rooms().collect(), |room| vec![room]);
                let _ = answer.send(
                    rooms.into_iter().filter_map(|room| self.switchboard.summary(room)).collect(),
                );
            }
            Query::Close(room, answer) => {
                self.journal.close_room(room, answer, &mut self.switchboard)
            }
        }
    }

    /// Browsers have met the limiter already. A native peer meets it here.
    fn handle_datagram(&mut self, path: Path, bytes: &[u8]) {
        if self.channels.take(path, bytes) {
            return;
        }
        METRICS.datagrams_in.add(1);
        let (limiter, from) = (&self.limiter, path.peer);
        let is_new = match self.natives.get_mut(&from) {
            Some(NativePeer { permit, forward, .. }) => {
                if !permit.allows_datagrams(1) {
                    return METRICS.datagrams_dropped.add(1);
                }
                forward.take_if(|forward| !forward.send(bytes));
                if forward.is_some() {
                    return;
                }
                false
            }
            None => !self.switchboard.is_linked_to(from) && !limiter.is_lent(from),
        };
        if let Some(reason) = is_new.then(|| limiter.refuses_udp(from, path.called)).flatten() {
            return Gate::turn_away(bytes, reason).iter().for_each(|bye| self.port.send(path, bye));
        }
        self.switchboard.handle_datagram(now(), from, bytes);
        if is_new && self.switchboard.is_linked_to(from) {
            self.natives
                .insert(from, NativePeer { path, permit: limiter.enter(from.ip()), forward: None });
        } else if is_new {
            // Nothing is kept of a stranger, so it is answered while its path is at hand.
            self.flush(Some(path));
        }
    }

    /// Makes those who wait for a room dial again, and forwards the native peers among them to its host.
    async fn redirect(&mut self, room: RoomCode, host: Option<SocketAddr>) {
        for caller in self.switchboard.handle_elsewhere(room) {
            if let Some(NativePeer { path, permit, forward }) = self.natives.get_mut(&caller)
                && let Some(host) = permit.admit_to(room, host)
            {
                *forward = Forward::start(self.port.clone(), *path, host, permit).await.ok();
            }
        }
    }

    fn prune(&mut self) {
        self.natives.retain(|&address, native| {
            self.switchboard.is_linked_to(address)
                || native.forward.as_ref().is_some_and(Forward::is_alive)
        });
        self.limiter.prune();
    }

    fn flush(&mut self, stranger: Option<Path>) {
        let now = now();
        while let Some(transmit) = self.switchboard.poll_transmit(now) {
            METRICS.datagrams_out.add(1);
            let known = self.natives.get(&transmit.to).map(|native| native.path);
            let path = known.or(stranger.filter(|path| path.peer == transmit.to));
            self.port
                .send(path.unwrap_or(Path { peer: transmit.to, called: None }), &transmit.bytes);
        }
    }
}
