//! Drives one page's data channel.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::{Arc, Once};
use std::time::Instant;

use str0m::channel::ChannelId;
use str0m::net::{Protocol, Receive};
use str0m::{Event, Input, Output, Rtc};
use stringphone_shared::link::Signalling;
use tokio::time::timeout_at;

use super::inbox::Inbox;
use crate::serve::metrics::METRICS;
use crate::serve::port::{Path, Port};

/// Until its handshake is done, an address is sent at most so many times the bytes that it sent.
const AMPLIFICATION: usize = 3;

pub struct Channel {
    rtc: Rtc,
    id: ChannelId,
    inbox: Inbox,
    port: Arc<Port>,
    /// The relay's address as the page was told it.
    address: SocketAddr,
    /// The first path whose check passes is the only one. Its handshake proves that the page is really there.
    path: Option<Path>,
    /// The bytes that may be sent to an address that is not yet proved.
    credit: usize,
    /// The page has sent something on the channel, so it has opened at both ends.
    is_in_use: bool,
    received: VecDeque<Vec<u8>>,
    wake_at: Instant,
    keepalive_at: Option<Instant>,
    give_up_at: Instant,
}

impl Channel {
    pub(super) fn new(
        rtc: Rtc,
        id: ChannelId,
        inbox: Inbox,
        port: Arc<Port>,
        address: SocketAddr,
    ) -> Self {
        let now = Instant::now();
        Self {
            rtc,
            id,
            inbox,
            port,
            address,
            path: None,
            credit: 0,
            is_in_use: false,
            received: VecDeque::new(),
            wake_at: now,
            keepalive_at: None,
            give_up_at: now + Signalling::HANDSHAKE,
        }
    }

    /// Waits for the page's next message, and gives `None` once the channel has failed. It may be cancelled.
    pub async fn receive(&mut self) -> Option<Vec<u8>> {
        while self.received.is_empty() {
            let deadline =
                self.keepalive_at.unwrap_or(self.wake_at).min(self.wake_at).min(self.give_up_at);
            match timeout_at(deadline.into(), self.inbox.packets.recv()).await {
                Ok(packet) => {
                    packet.into_iter().for_each(|(path, bytes)| self.handle_packet(path, &bytes))
                }
                Err(_) => self.handle_timeout(),
            }
            if !self.rtc.is_alive() || Instant::now() >= self.give_up_at {
                METRICS.channels_lost.add(1);
                if self.path.is_none() {
                    static WARNING: Once = Once::new();
                    WARNING.call_once(|| tracing::warn!(
                        "a page could not reach UDP port {}, and uses the slower WebSocket. If none can, open that port in the firewall, or set --public-udp",
                        self.address.port()
                    ));
                }
                return None;
            }
        }
        self.received.pop_front()
    }

    /// Sends a datagram or loses it, and says whether the channel was the way for it to go.
    pub fn send(&mut self, datagram: &[u8]) -> bool {
        if self.is_in_use {
            self.write(datagram);
        }
        self.is_in_use
    }

    fn write(&mut self, message: &[u8]) {
        self.keepalive_at = Some(Instant::now() + Signalling::IDLE);
        self.rtc.channel(self.id).map(|mut channel| channel.write(true, message));
        self.drain(None);
    }

    fn handle_packet(&mut self, path: Path, packet: &[u8]) {
        let receive = Receive::new(Protocol::Udp, path.peer, self.address, packet);
        if let Some(receive) =
            receive.ok().filter(|_| self.path.is_none_or(|own| own.peer == path.peer))
        {
            self.credit = self.credit.saturating_add(AMPLIFICATION * packet.len());
            // A bad packet is dropped, since anyone could have sent it.
            let _ = self.rtc.handle_input(Input::Receive(Instant::now(), receive));
            self.drain(Some(path));
        }
    }

    fn handle_timeout(&mut self) {
        let now = Instant::now();
        let _ = self.rtc.handle_input(Input::Timeout(now));
        self.drain(None);
        if self.keepalive_at.is_some_and(|time| time <= now) {
            self.write(Signalling::KEEPALIVE);
        }
    }

    /// `caller` is the path of the packet that has just been handled.
    fn drain(&mut self, caller: Option<Path>) {
        loop {
            match self.rtc.poll_output() {
                Ok(Output::Timeout(time)) => return self.wake_at = time,
                Ok(Output::Transmit(transmit)) => {
                    if let Some(path) =
                        self.path.or(caller).filter(|path| path.peer == transmit.destination)
                    {
                        self.transmit(path, &transmit.contents);
                    }
                }
                Ok(Output::Event(Event::Connected)) => self.credit = usize::MAX,
                Ok(Output::Event(Event::ChannelOpen(..))) => {
                    self.keepalive_at = Some(Instant::now())
                }
                Ok(Output::Event(Event::ChannelData(message))) => {
                    METRICS
                        .channels_opened
                        .add((!std::mem::replace(&mut self.is_in_use, true)).into());
                    self.give_up_at = Instant::now() + Signalling::SILENCE;
                    self.received.push_back(message.data);
                }
                Ok(Output::Event(Event::ChannelClose(_) | Event::Closed)) | Err(_) => {
                    return self.rtc.disconnect();
                }
                Ok(Output::Event(_)) => {}
            }
        }
    }

    fn transmit(&mut self, path: Path, packet: &[u8]) {
        if self.path.replace(path).is_none() {
            self.inbox.claim(path.peer);
        }
        if let Some(credit) = self.credit.checked_sub(packet.len()) {
            self.credit = credit;
            self.port.send(path, packet);
        }
    }
}
