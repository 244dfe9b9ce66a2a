//! A guest whose datagrams go to the relay: over a WebSocket, and in a tick game over a data channel.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use stringphone_shared::Time;
use stringphone_shared::games::Game;
use stringphone_shared::physical::Node;
use stringphone_shared::room::{Connection, Entrant, Event, Guest, RoomCode, Visit};
use yew::Callback;

use super::connector::Connector;
use super::fast_path::FastPath;
use super::feed::Feed;
use super::probe::{Path, Probe};
use super::signal::Signal;
use crate::browser::reload::reload_if_replaced;
use crate::browser::storage::Scope;
use crate::browser::{entropy, now};

/// The relay chooses where datagrams go, so the page's address for the host is only a name.
pub const HOST: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);

pub struct Remote {
    pub guest: Guest,
    pub room: Option<RoomCode>,
    pub probe: Option<Box<dyn Probe>>,
    pub feed: Feed,
    /// A web game has joined its real-time channel.
    pub is_casting: bool,
    /// The relay answers, and the device that hosts the room does not.
    pub is_host_away: bool,
    connector: Connector,
    fast_path: FastPath,
    signals: Callback<Signal>,
    only_peeks: bool,
    /// The present socket has opened, and nothing has come through it.
    is_unanswered: bool,
    /// The page has been put away, and dials again only when it is back.
    has_left: bool,
}

impl Remote {
    pub fn new(games: &[Game], visit: Visit, entrant: Entrant, signals: Callback<Signal>) -> Self {
        Self {
            room: visit.room(),
            only_peeks: entrant.only_peeks,
            guest: Guest::new(now(), HOST, games, visit, entrant, entropy()),
            probe: None,
            feed: Feed::default(),
            is_casting: false,
            is_host_away: false,
            connector: Connector::default(),
            fast_path: FastPath::new(signals.clone()),
            signals,
            is_unanswered: false,
            has_left: false,
        }
    }

    /// Takes one look at a room, in which this browser's member stays away.
    pub fn peek(room: RoomCode, signals: Callback<Signal>) -> Option<Self> {
        let visit = Visit::Resume(room, Scope::Browser.token(room)?);
        let entrant = Entrant { only_peeks: true, ..Entrant::default() };
        let mut peek = Self::new(&[], visit, entrant, signals);
        peek.flush(now());
        Some(peek)
    }

    /// The guest dials again, because the relay tells the lab its UDP addresses only on a new socket.
    pub fn set_probe(&mut self, probe: Option<Box<dyn Probe>>) {
        self.probe = probe;
        self.guest.set_prediction(true);
        self.guest.handle_socket_lost(now());
    }

    pub fn handle_signal(&mut self, now: Time, signal: Signal) {
        match signal {
            Signal::Datagram(_) | Signal::Channel(_) => {
                if let Some(bytes) = self.fast_path.handle_signal(now, signal, &self.connector)
                    && !self.probe.as_ref().is_some_and(|probe| probe.take_route(&bytes))
                {
                    (self.is_unanswered, self.is_host_away) = (false, false);
                    self.drive(now, &mut |node| node.handle_datagram(now, HOST, &bytes));
                }
            }
            Signal::Timeout => self.drive(now, &mut |node| node.handle_timeout(now)),
            Signal::SocketOpened => {
                self.is_unanswered = true;
                self.connector.handle_opened();
                // The link may have died in a restart that brought a new release.
                if self.guest.confirmed().is_some() && !self.is_on_device() {
                    reload_if_replaced();
                }
            }
            Signal::SocketClosed => self.guest.handle_socket_lost(now),
            Signal::Left => (self.has_left, self.connector) = (true, Connector::default()),
            Signal::Woke => {
                if std::mem::take(&mut self.has_left) {
                    self.guest.handle_socket_lost(now);
                }
                self.guest.handle_wake(now);
            }
            _ => {}
        }
    }

    /// Sends what there is to send, and gives the guest's events.
    pub fn flush(&mut self, now: Time) -> Vec<Event> {
        if let Connection::Shut(_) = self.guest.connection() {
            self.connector = Connector::default();
        }
        // A quick match may move its guest to another room.
        self.room = self.guest.confirmed().map(|room| room.room).or(self.room);
        self.choose_path(now);
        let mut outgoing = Vec::new();
        self.drive(now, &mut |node| {
            outgoing.extend(std::iter::from_fn(|| node.poll_transmit(now)))
        });
        let mut events: Vec<_> = std::iter::from_fn(|| self.guest.poll_event()).collect();
        if let Some(probe) = &self.probe {
            events.iter().for_each(|event| probe.handle_event(event));
        }
        if events.contains(&Event::Dialled) {
            self.dial(now);
        }
        for transmit in outgoing {
            match self.fast_path.is_in_use() {
                true => self.fast_path.send(now, &transmit.bytes),
                false => self.connector.send(transmit.bytes),
            }
        }
        let is_for_web_game =
            |event: &mut Event| matches!(event, Event::Welcomed | Event::Other(_));
        events.extract_if(.., is_for_web_game).for_each(|event| self.feed.pass(event));
        events
    }

    pub fn poll_timeout(&self) -> Option<Time> {
        let probe = self.probe.as_ref().and_then(|probe| probe.poll_timeout());
        [self.guest.poll_timeout(), self.fast_path.poll_timeout(), probe]
            .into_iter()
            .flatten()
            .min()
    }

    fn drive(&mut self, now: Time, work: &mut dyn FnMut(&mut dyn Node)) {
        match &self.probe {
            Some(probe) => probe.drive(now, &mut self.guest, work),
            None => work(&mut self.guest),
        }
    }

    fn dial(&mut self, now: Time) {
        self.is_host_away = std::mem::take(&mut self.is_unanswered) && self.is_on_device();
        self.fast_path = FastPath::new(self.signals.clone());
        let mut query = self.room.map(|code| format!("room={code}")).unwrap_or_default();
        query.extend(self.probe.is_some().then_some("&lab"));
        query.extend(self.only_peeks.then_some("&peek"));
        if !self.has_left {
            self.connector.dial(now, &query, &self.signals);
        }
    }

    /// A tick game wants a data channel, and prompt acks since that loses datagrams.
    fn choose_path(&mut self, now: Time) {
        let is_real_time = self.is_casting
            || self.guest.confirmed().is_some_and(|room| room.current.position.tick.is_some());
        self.guest.set_lazy_acks(self.probe.is_none() && !is_real_time);
        let in_use = if self.fast_path.is_in_use() { Path::DataChannel } else { Path::WebSocket };
        let forced = self.probe.as_ref().and_then(|probe| probe.choose_path(in_use));
        let is_wanted = forced.map_or(is_real_time, |path| path == Path::DataChannel);
        // If the network has changed, the WebSocket has died with the channel.
        if self.fast_path.update(now, is_wanted && self.connector.is_open(), &self.connector) {
            self.guest.handle_wake(now);
        }
    }

    fn is_on_device(&self) -> bool {
        self.room.is_some_and(RoomCode::is_on_device)
    }
}
