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

use super::Relay;
use super::clock::{instant, now};
use super::door::Pass;
use super::forward::Forward;
use super::metrics::METRICS;
use super::store::Journal;
use super::thinkers::Thinkers;

/// Every player's datagrams queue here. The system may grant less.
const RECEIVE_BUFFER: usize = 4 << 20;

/// How soon a native peer that has gone gives its place back.
const TIDY: Duration = Duration::from_secs(1);

/// A peer that called the UDP port itself.
struct Native {
    pass: Pass,
    /// Set while its room lives elsewhere.
    forward: Option<Forward>,
}

pub struct Hosting {
    socket: Arc<UdpSocket>,
    switchboard: Switchboard,
    journal: Journal,
    thinkers: Thinkers,
    natives: HashMap<SocketAddr, Native>,
    /// Rooms that live elsewhere, and where.
    lookups: JoinSet<(RoomCode, Option<SocketAddr>)>,
    relay: Arc<Relay>,
}

impl Hosting {
    pub fn new(
        socket: UdpSocket,
        switchboard: Switchboard,
        journal: Journal,
        thinkers: Thinkers,
        relay: Arc<Relay>,
    ) -> Self {
        if let Err(error) = SockRef::from(&socket).set_recv_buffer_size(RECEIVE_BUFFER) {
            tracing::warn!(%error, "cannot enlarge the UDP receive buffer");
        }
        Self {
            socket: Arc::new(socket),
            switchboard,
            journal,
            thinkers,
            natives: HashMap::new(),
            lookups: JoinSet::new(),
            relay,
        }
    }

    pub async fn run(mut self) {
        let mut alarm = pin!(sleep_until(instant(now())));
        let mut stopped = pin!(self.relay.stopping.clone().cancelled_owned());
        let mut chores = interval(TIDY);
        // The spare byte shows that an oversized datagram was cut short.
        let mut buffer = [0; MAX_DATAGRAM + 1];
        loop {
            self.hand_out_work();
            self.flush().await;
            let deadline = [self.switchboard.poll_timeout(), self.journal.poll_timeout()]
                .into_iter()
                .flatten()
                .min()
                .map(instant);
            if let Some(deadline) =
                deadline.filter(|&deadline| deadline != alarm.deadline() || alarm.is_elapsed())
            {
                alarm.as_mut().reset(deadline);
            }
            tokio::select! {
                received = self.socket.recv_from(&mut buffer) => match received {
                    Ok((length, from)) => self.handle_datagram(from, &buffer[..length]),
                    Err(error) => tracing::debug!(%error, "UDP receive failed"),
                },
                report = self.journal.report() => {
                    for (room, host) in self.journal.handle_report(report, &mut self.switchboard, &self.relay.door) {
                        self.send_on(room, Some(host)).await;
                    }
                }
                Some(Ok((room, host))) = self.lookups.join_next() => self.send_on(room, host).await,
                Some((id, answer)) = self.thinkers.answer() => self.switchboard.handle_answer(now(), id, answer),
                () = &mut alarm, if deadline.is_some() => self.switchboard.handle_timeout(now()),
                _ = chores.tick() => self.tidy(),
                () = &mut stopped => break,
            }
        }
        // First, so that those who call again at once find the rooms free.
        self.journal.close().await;
        self.switchboard.hang_up();
        self.flush().await;
    }

    fn hand_out_work(&mut self) {
        while let Some(room) = self.switchboard.poll_load() {
            if room.is_on_device() {
                let relay = self.relay.clone();
                self.lookups.spawn(async move { (room, relay.directory.resolve(room).await) });
            } else {
                self.journal.load(room, &mut self.switchboard);
            }
        }
        self.journal.take_work(&mut self.switchboard);
        self.thinkers.take_work(&mut self.switchboard);
        METRICS.rooms.set(self.switchboard.rooms().len() as u64);
    }

    /// Browsers have met the door already. A native peer meets it here.
    fn handle_datagram(&mut self, from: SocketAddr, bytes: &[u8]) {
        METRICS.datagrams_in.add(1);
        let door = &self.relay.door;
        let is_stranger = match self.natives.get_mut(&from) {
            Some(Native { pass, forward }) => {
                if !pass.allows_datagrams(1) {
                    return METRICS.datagrams_dropped.add(1);
                }
                forward.take_if(|forward| !forward.send(bytes));
                if forward.is_some() {
                    return;
                }
                false
            }
            None => !self.switchboard.is_linked_to(from) && !door.is_lent(from),
        };
        if is_stranger && !door.has_space_for(from.ip()) {
            if let Some(refusal) = Gate::turn_away(bytes) {
                let _ = self.socket.try_send_to(&refusal, from);
            }
            return;
        }
        self.switchboard.handle_datagram(now(), from, bytes);
        if is_stranger && self.switchboard.is_linked_to(from) {
            self.natives.insert(from, Native { pass: door.enter(from.ip()), forward: None });
        }
    }

    /// Those who wait for a room call again, and the natives among them are then forwarded to its host.
    async fn send_on(&mut self, room: RoomCode, host: Option<SocketAddr>) {
        for caller in self.switchboard.handle_elsewhere(room) {
            if let Some(Native { pass, forward }) = self.natives.get_mut(&caller)
                && let Some(host) = pass.admit_to(room, host)
            {
                *forward = Forward::start(self.socket.clone(), caller, host, pass).await.ok();
            }
        }
    }

    fn tidy(&mut self) {
        self.natives.retain(|&address, native| {
            self.switchboard.is_linked_to(address)
                || native.forward.as_ref().is_some_and(Forward::is_alive)
        });
        self.relay.door.tidy();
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
