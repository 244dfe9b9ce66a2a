//! Drives the switchboard from the relay's public UDP port.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use socket2::SockRef;
use stringphone_shared::link::Gate;
use stringphone_shared::physical::{MAX_DATAGRAM, Node};
use stringphone_shared::room::{RoomCode, Switchboard};
use tokio::net::UdpSocket;
use tokio::task::JoinSet;
use tokio::time::{interval, sleep_until};
use tokio_util::sync::CancellationToken;

use super::bot_pool::BotPool;
use super::forward::Forward;
use super::journal::Journal;
use crate::serve::admission::{ConnectionPermit, Directory, Limiter};
use crate::serve::clock::{instant, now};
use crate::serve::metrics::METRICS;

/// Every player's datagrams queue here. The system may grant less.
const RECEIVE_BUFFER: usize = 4 << 20;

/// How soon a native peer that has gone gives its place back.
const PRUNE_EVERY: Duration = Duration::from_secs(1);

/// A peer that called the UDP port itself.
struct NativePeer {
    permit: ConnectionPermit,
    /// This is set while the peer's room is hosted elsewhere.
    forward: Option<Forward>,
}

pub struct Driver {
    socket: Arc<UdpSocket>,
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
        socket: UdpSocket,
        switchboard: Switchboard,
        journal: Journal,
        bots: BotPool,
        limiter: Limiter,
        directory: Arc<Directory>,
    ) -> Self {
        if let Err(error) = SockRef::from(&socket).set_recv_buffer_size(RECEIVE_BUFFER) {
            tracing::warn!(%error, "cannot enlarge the UDP receive buffer");
        }
        Self {
            socket: Arc::new(socket),
            switchboard,
            journal,
            bots,
            natives: HashMap::new(),
            lookups: JoinSet::new(),
            limiter,
            directory,
        }
    }

    pub async fn run(mut self, stopping: CancellationToken) {
        let mut timer = pin!(sleep_until(instant(now())));
        let mut stopped = pin!(stopping.cancelled());
        let mut pruning = interval(PRUNE_EVERY);
        // The spare byte shows that an oversized datagram was cut short.
        let mut buffer = [0; MAX_DATAGRAM + 1];
        loop {
            self.dispatch_work();
            self.flush().await;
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
                received = self.socket.recv_from(&mut buffer) => match received {
                    Ok((length, from)) => self.handle_datagram(from, &buffer[..length]),
                    Err(error) => tracing::debug!(%error, "UDP receive failed"),
                },
                report = self.journal.report() => {
                    let update = self.journal.handle_report(report, &mut self.switchboard);
                    if let Some(relays) = update.relays {
                        self.limiter.set_relays(relays);
                    }
                    for (room, host) in update.elsewhere {
                        self.redirect(room, Some(host)).await;
                    }
                }
                Some(Ok((room, host))) = self.lookups.join_next() => self.redirect(room, host).await,
                Some(answer) = self.bots.answer() => answer.give_to(&mut self.switchboard, now()),
                () = &mut timer, if deadline.is_some() => self.switchboard.handle_timeout(now()),
                _ = pruning.tick() => self.prune(),
                () = &mut stopped => break,
            }
        }
        // The store closes first, so that peers who dial again at once find the rooms free.
        self.journal.close().await;
        self.switchboard.hang_up();
        self.flush().await;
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
            tracing::error!("a game has panicked, and its match is ended. {fault}");
        }
        METRICS.rooms.set(self.switchboard.rooms().len() as u64);
    }

    /// Browsers have met the limiter already. A native peer meets it here.
    fn handle_datagram(&mut self, from: SocketAddr, bytes: &[u8]) {
        METRICS.datagrams_in.add(1);
        let limiter = &self.limiter;
        let is_new = match self.natives.get_mut(&from) {
            Some(NativePeer { permit, forward }) => {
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
        if is_new && !limiter.has_space_for(from.ip()) {
            if let Some(refusal) = Gate::turn_away(bytes) {
                let _ = self.socket.try_send_to(&refusal, from);
            }
            return;
        }
        self.switchboard.handle_datagram(now(), from, bytes);
        if is_new && self.switchboard.is_linked_to(from) {
            self.natives
                .insert(from, NativePeer { permit: limiter.enter(from.ip()), forward: None });
        }
    }

    /// Makes those who wait for a room dial again, and forwards the native peers among them to its host.
    async fn redirect(&mut self, room: RoomCode, host: Option<SocketAddr>) {
        for caller in self.switchboard.handle_elsewhere(room) {
            if let Some(NativePeer { permit, forward }) = self.natives.get_mut(&caller)
                && let Some(host) = permit.admit_to(room, host)
            {
                *forward = Forward::start(self.socket.clone(), caller, host, permit).await.ok();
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

    async fn flush(&mut self) {
        let now = now();
        while let Some(transmit) = self.switchboard.poll_transmit(now) {
            METRICS.datagrams_out.add(1);
            if let Err(error) = self.socket.send_to(&transmit.bytes, transmit.to).await {
                tracing::debug!(%error, to = %transmit.to, "UDP send failed");
            }
        }
    }
}
