//! Carries a guest's datagrams to the relay: over a WebSocket, and in a tick game over a data channel.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use stringphone_shared::Time;
use stringphone_shared::room::Guest;
use yew::Callback;

use super::connector::Connector;
use super::fast_path::{FastPath, NewFastPath};
use super::probe::Path;
use super::signal::Signal;

/// The relay chooses where datagrams go, so the page's address for the host is only a name.
pub const HOST: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);

pub struct Transport {
    connector: Connector,
    fast_path: Option<Box<dyn FastPath>>,
    new_fast_path: Option<NewFastPath>,
    signals: Callback<Signal>,
    /// The page has been put away, and dials again only when it is back.
    has_left: bool,
}

impl Transport {
    pub fn new(signals: Callback<Signal>, new_fast_path: Option<NewFastPath>) -> Self {
        Self {
            connector: Connector::default(),
            fast_path: None,
            new_fast_path,
            signals,
            has_left: false,
        }
    }

    pub fn dial(&mut self, now: Time, query: &str) {
        self.fast_path = self.new_fast_path.map(|new| new(&self.signals));
        if !self.has_left {
            self.connector.dial(now, query, &self.signals);
        }
    }

    pub fn hang_up(&mut self) {
        self.connector = Connector::default();
    }

    /// Tells the guest how its socket stands, and gives the datagram that has arrived, if one has.
    pub fn handle_signal(
        &mut self,
        now: Time,
        signal: Signal,
        guest: &mut Guest,
    ) -> Option<Vec<u8>> {
        match (signal, &mut self.fast_path) {
            (signal @ (Signal::Datagram(_) | Signal::Channel(_)), Some(fast_path)) => {
                return fast_path.handle_signal(now, signal, &self.connector);
            }
            (Signal::Datagram(bytes), None) => return Some(bytes),
            (Signal::SocketOpened, _) => self.connector.handle_opened(),
            (Signal::SocketClosed, _) => guest.handle_socket_lost(now),
            (Signal::Left, _) => {
                self.has_left = true;
                self.hang_up();
            }
            (Signal::Woke, _) => {
                if std::mem::take(&mut self.has_left) {
                    guest.handle_socket_lost(now);
                }
                guest.handle_wake(now);
            }
            _ => {}
        }
        None
    }

    /// Opens or closes the data channel. `choose` is given the path in use, and gives the one that is wanted.
    pub fn choose_path(&mut self, now: Time, guest: &mut Guest, choose: impl FnOnce(Path) -> Path) {
        let Some(fast_path) = &mut self.fast_path else { return };
        let in_use = if fast_path.is_in_use() { Path::DataChannel } else { Path::WebSocket };
        let is_wanted = choose(in_use) == Path::DataChannel && self.connector.is_open();
        // If the network has changed, the WebSocket has died with the channel.
        if fast_path.update(now, is_wanted, &self.connector) {
            guest.handle_wake(now);
        }
    }

    pub fn send(&mut self, now: Time, datagram: Vec<u8>) {
        match self.fast_path.as_mut().filter(|path| path.is_in_use()) {
            Some(path) => path.send(now, &datagram),
            None => self.connector.send(datagram),
        }
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        self.fast_path.as_ref()?.poll_timeout()
    }
}
