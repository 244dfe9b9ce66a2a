//! Drives the switchboard from the relay's public UDP port.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use socket2::SockRef;
use stringphone_shared::link::Gate;
use stringphone_shared::physical::{MAX_DATAGRAM, Node};
use stringphone_shared::room::Switchboard;
use tokio::net::UdpSocket;
use tokio::time::{interval, sleep_until};

use super::Relay;
use super::clock::{instant, now};
use super::door::Pass;
use super::metrics::METRICS;
use super::store::Journal;
use super::thinkers::Thinkers;

/// Every player's datagrams queue here. The system may grant less.
const RECEIVE_BUFFER: usize = 4 << 20;

/// How soon a native peer that has gone gives its place back.
const TIDY: Duration = Duration::from_secs(1);

pub struct Hosting {
    socket: UdpSocket,
    switchboard: Switchboard,
    journal: Journal,
    thinkers: Thinkers,
    natives: HashMap<SocketAddr, Pass>,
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
        Self { socket, switchboard, journal, thinkers, natives: HashMap::new(), relay }
    }

    pub async fn run(mut self) {
        let mut alarm = pin!(sleep_until(instant(now())));
        let mut stopped = pin!(self.relay.stopping.clone().cancelled_owned());
        let mut chores = interval(TIDY);
        // The spare byte shows that an oversized datagram was cut short.
        let mut buffer = [0; MAX_DATAGRAM + 1];
        loop {
            self.journal.take_work(&mut self.switchboard);
            self.thinkers.take_work(&mut self.switchboard);
            self.flush().await;
            METRICS.rooms.set(self.switchboard.rooms().len() as u64);
            let deadline = self.switchboard.poll_timeout().map(instant);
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
                report = self.journal.report() => self.journal.handle_report(report, &mut self.switchboard),
                Some((ticket, answer)) = self.thinkers.answer() => self.switchboard.handle_answer(now(), ticket, answer),
                () = &mut alarm, if deadline.is_some() => self.switchboard.handle_timeout(now()),
                _ = chores.tick() => {
                    self.natives.retain(|&address, _| self.switchboard.is_linked_to(address));
                    self.relay.door.tidy();
                }
                () = &mut stopped => break,
            }
        }
        self.switchboard.hang_up();
        self.flush().await;
        self.journal.close().await;
    }

    /// Browsers have met the door already. A native peer meets it here.
    fn handle_datagram(&mut self, from: SocketAddr, bytes: &[u8]) {
        METRICS.datagrams_in.add(1);
        let door = &self.relay.door;
        let is_stranger = match self.natives.get_mut(&from).map(Pass::allows_datagram) {
            Some(true) => false,
            Some(false) => return METRICS.datagrams_dropped.add(1),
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
            self.natives.insert(from, door.enter(from.ip()));
        }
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
