//! Drives the switchboard from the relay's public UDP port.

use std::collections::{HashMap, HashSet};
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use futures_util::future::OptionFuture;
use stringphone_shared::link::Gate;
use stringphone_shared::physical::Transmit;
use stringphone_shared::room::{Input, Loaded, Output, RoomCode, Switchboard};
use tokio::sync::{mpsc, oneshot};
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
use crate::serve::store::Report;
use crate::serve::webrtc::Channels;

/// How soon a native peer that has gone gives its place back.
const PRUNE_EVERY: Duration = Duration::from_secs(1);

/// A peer that called the UDP port itself.
struct NativePeer {
    path: Path,
    permit: ConnectionPermit,
    /// Passes the peer's datagrams on, while its room is hosted elsewhere.
    forward: Option<Forward>,
}

pub struct Driver {
    port: Arc<Port>,
    channels: Arc<Channels>,
    switchboard: Switchboard,
    /// Carries work to the store. There is none if rooms are kept only in memory.
    journal: Option<Journal>,
    bots: BotPool,
    natives: HashMap<SocketAddr, NativePeer>,
    /// Directory lookups in progress, for rooms on devices.
    lookups: JoinSet<Input<'static>>,
    /// Those who have asked to close a room, and await the answer.
    closers: Vec<(RoomCode, oneshot::Sender<bool>)>,
    /// The games of which a desync has been logged.
    desynced: HashSet<String>,
    limiter: Limiter,
    directory: Arc<Directory>,
}

impl Driver {
    pub fn new(
        port: Arc<Port>,
        channels: Arc<Channels>,
        switchboard: Switchboard,
        journal: Option<Journal>,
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
            closers: Vec::new(),
            desynced: HashSet::new(),
            limiter,
            directory,
        }
    }

    pub async fn run(mut self, mut queries: mpsc::Receiver<Query>, stopping: CancellationToken) {
        let mut timer = pin!(sleep_until(instant(now())));
        let mut stopped = pin!(stopping.cancelled());
        let mut pruning = interval(PRUNE_EVERY);
        let mut batch = Batch::new();
        self.tell_date();
        loop {
            self.carry_output(None);
            self.journal.iter_mut().for_each(|journal| journal.send_batch(&self.switchboard));
            METRICS.rooms.set(self.switchboard.rooms().len() as u64);
            let deadline = [
                self.switchboard.poll_timeout(),
                self.journal.as_ref().and_then(Journal::poll_timeout),
            ]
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
                Some(report) = OptionFuture::from(self.journal.as_mut().map(Journal::report)) => self.handle_report(report),
                Some(Ok(found)) = self.lookups.join_next() => self.handle(found),
                Some(query) = queries.recv() => self.handle_query(query),
                Some(thought) = self.bots.thought() => self.handle(thought),
                () = &mut timer, if deadline.is_some() => self.handle(Input::Timeout),
                _ = pruning.tick() => {
                    self.tell_date();
                    self.prune();
                }
                () = &mut stopped => break,
            }
        }
        // The store closes first, so that peers who dial again at once find the rooms free.
        OptionFuture::from(self.journal.take().map(Journal::close)).await;
        self.handle(Input::HangUp);
        while let Some(output) = self.switchboard.poll_output() {
            if let Output::Transmit(transmit) = output {
                self.send(&transmit, None);
            }
        }
    }

    fn handle(&mut self, input: Input<'_>) {
        self.switchboard.handle(now(), input);
    }

    fn tell_date(&mut self) {
        self.handle(Input::Date(UNIX_EPOCH.elapsed().unwrap_or_default()));
    }

    /// `stranger` is the path of a caller of whom nothing is kept.
    fn carry_output(&mut self, stranger: Option<Path>) {
        while let Some(output) = self.switchboard.poll_output() {
            match (output, self.journal.as_mut().map(|journal| &mut journal.next)) {
                (Output::Transmit(transmit), _) => self.send(&transmit, stranger),
                (Output::Load(room), _) if room.is_on_device() => {
                    let directory = self.directory.clone();
                    self.lookups.spawn(async move {
                        Input::Loaded(room, Loaded::Elsewhere(directory.resolve(room).await))
                    });
                }
                (Output::Load(room), Some(batch)) => batch.loads.push(room),
                (Output::Store(record), Some(batch)) => batch.records.push(record),
                (Output::InUse(room, time), Some(batch)) => batch.in_use.push((room, time)),
                (Output::Closed(room, true), Some(batch)) => batch.closed.push(room),
                (Output::Load(room), None) => {
                    self.handle(Input::Loaded(room, Loaded::Records(Vec::new())))
                }
                (Output::Store(record), None) => self.handle(Input::Stored(&record)),
                (Output::InUse(..), None) => {}
                (Output::Closed(room, existed), _) => self.answer_closers(room, existed),
                (Output::Think(id, request), _) => self.bots.think(id, request),
                (Output::Redirect { caller, room, host }, _) => self.forward(caller, room, host),
                (Output::Damaged, _) => {
                    tracing::error!("a room in the store is damaged, and was left as it is")
                }
                (Output::Desync(game), _) if self.desynced.insert(game.clone()) => tracing::warn!(
                    game,
                    "a player's copy of the rules has parted from the relay's, and jumps back. The site's ./dev test looks for the cause. This is said once"
                ),
                (Output::Desync(_), _) => {}
                (Output::Fault(report), _) => log::report_fault(report),
            }
        }
    }

    fn handle_report(&mut self, report: Report) {
        if report.has_lost_lease() {
            self.closers.clear();
            return self.handle(Input::LeaseLost);
        }
        report.relays.into_iter().for_each(|relays| self.limiter.set_relays(relays));
        self.handle(Input::StoreDown(report.failure.is_some()));
        report.stored.iter().for_each(|record| self.handle(Input::Stored(record)));
        report
            .loaded
            .into_iter()
            .for_each(|(room, loaded)| self.handle(Input::Loaded(room, loaded)));
        report.scrubbed.into_iter().for_each(|room| self.answer_closers(room, true));
    }

    fn answer_closers(&mut self, room: RoomCode, existed: bool) {
        self.closers
            .extract_if(.., |(other, _)| *other == room)
            .for_each(|(_, answer)| _ = answer.send(existed));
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
                self.closers.retain(|(_, answer)| !answer.is_closed());
                self.closers.push((room, answer));
                self.handle(Input::Close(room));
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
        self.switchboard.handle(now(), Input::Datagram(from, bytes));
        if is_new && self.switchboard.is_linked_to(from) {
            self.natives
                .insert(from, NativePeer { path, permit: limiter.enter(from.ip()), forward: None });
        } else if is_new {
            // Nothing is kept of a stranger, so it is answered while its path is at hand.
            self.carry_output(Some(path));
        }
    }

    /// A browser finds the room's host through the directory when it calls again. A native peer is forwarded there.
    fn forward(&mut self, caller: SocketAddr, room: RoomCode, host: Option<SocketAddr>) {
        if let Some(NativePeer { path, permit, forward }) = self.natives.get_mut(&caller)
            && let Some(host) = permit.admit_to(room, host)
        {
            *forward = Forward::start(self.port.clone(), *path, host, permit).ok();
        }
    }

    fn prune(&mut self) {
        self.natives.retain(|&address, native| {
            self.switchboard.is_linked_to(address)
                || native.forward.as_ref().is_some_and(Forward::is_alive)
        });
        self.limiter.prune();
    }

    fn send(&self, Transmit { to, bytes }: &Transmit, stranger: Option<Path>) {
        METRICS.datagrams_out.add(1);
        let known = self.natives.get(to).map(|native| native.path);
        let path = known.or(stranger.filter(|path| path.peer == *to));
        self.port.send(path.unwrap_or(Path { peer: *to, called: None }), bytes);
    }
}
