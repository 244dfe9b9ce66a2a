//! A guest of a room that the relay reaches, which remembers its seat.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use stringphone_shared::Time;
use stringphone_shared::physical::Node;
use stringphone_shared::room::{
    Command, Connection, Entrant, Event, Guest, Reason, Refusal, RoomCode, Snapshot, Visit,
};

use super::action::Action;
use super::connector::Connector;
use super::fast_path::FastPath;
use super::interface::{Config, Facts, Reaction, Session};
use super::probe::{Path, Probe};
use super::recent::{self, Recent};
use super::signal::Signal;
use super::{screen, seat};
use crate::browser::reload::reload_if_replaced;
use crate::browser::route::Route;
use crate::browser::storage::Scope;
use crate::browser::{entropy, history, now};

/// The relay chooses where datagrams go, so the page's address for the host is only a name.
pub const HOST: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);

/// No more reactions than this float over the screen at once.
const MAX_REACTIONS: usize = 24;

const NOT_KEPT: &str = "This browser blocks site data. Keep this tab open, or you lose your seat.";

pub struct Online {
    guest: Guest,
    room: Option<RoomCode>,
    is_seat_kept: bool,
    is_screen: bool,
    reactions: Vec<Reaction>,
    /// The pending commands as they were last stored.
    pending: String,
    connector: Connector,
    fast_path: Option<Box<dyn FastPath>>,
    /// The present socket has opened, and nothing has come through it.
    is_unanswered: bool,
    is_host_away: bool,
    /// The page has been put away, and dials again only when it is back.
    has_left: bool,
    probe: Option<Box<dyn Probe>>,
    config: Config,
}

impl Online {
    pub fn enter(room: RoomCode, config: Config) -> Self {
        Self::open(seat::way_into(room), config)
    }

    /// Enters a room as its shared screen.
    pub fn watch(room: RoomCode, config: Config) -> Self {
        Self::as_screen(screen::way_into(room), config)
    }

    pub fn as_screen(visit: Visit, config: Config) -> Self {
        Self::new(visit, Entrant { is_screen: true, ..Entrant::default() }, config)
    }

    pub fn open(visit: Visit, config: Config) -> Self {
        Self::new(visit, Entrant::named(seat::name()), config)
    }

    fn new(visit: Visit, mut entrant: Entrant, config: Config) -> Self {
        let room = match &visit {
            Visit::Open { .. } => None,
            Visit::Quick(_) => {
                entrant.device = seat::device();
                None
            }
            Visit::Join(room) => Some(*room),
            Visit::Resume(room, token) | Visit::ResumeIfAway(room, token) => {
                entrant.pending = seat::pending(token);
                Some(*room)
            }
        };
        let (pending, is_screen) = (entrant.pending.clone(), entrant.is_screen);
        let joined = room.filter(|_| matches!(visit, Visit::Join(_)) && !is_screen);
        let (mut guest, probe) = (
            Guest::new(now(), HOST, config.games, visit, entrant, entropy()),
            probe_if_open(&config),
        );
        // The token is stored before the host answers, or a reload would take a second seat.
        joined.into_iter().for_each(|room| seat::keep_in_tab(room, guest.token()));
        guest.set_lazy_acks(probe.is_none());
        Self {
            guest,
            room,
            is_seat_kept: false,
            is_screen,
            reactions: Vec::new(),
            pending,
            connector: Connector::default(),
            fast_path: None,
            is_unanswered: false,
            is_host_away: false,
            has_left: false,
            probe,
            config,
        }
    }

    fn drive(&mut self, now: Time, work: &mut dyn FnMut(&mut dyn Node)) {
        match &self.probe {
            Some(probe) => probe.drive(now, &mut self.guest, work),
            None => work(&mut self.guest),
        }
    }

    /// The session dials again, because the relay tells the lab its UDP addresses only on a new socket.
    fn set_lab(&mut self, open: bool) {
        Scope::Tab.set("1.lab", &open.to_string());
        self.probe = self.config.new_probe.filter(|_| open).map(|new_probe| new_probe());
        self.guest.set_prediction(true);
        self.guest.handle_socket_lost(now());
    }

    /// A tick game wants a data channel, and prompt acks since that loses datagrams.
    fn choose_path(&mut self, now: Time) {
        let is_real_time =
            self.guest.confirmed().is_some_and(|room| room.current.position.tick.is_some());
        self.guest.set_lazy_acks(self.probe.is_none() && !is_real_time);
        let Some(fast_path) = &mut self.fast_path else { return };
        let in_use = if fast_path.is_in_use() { Path::DataChannel } else { Path::WebSocket };
        let forced = self.probe.as_ref().and_then(|probe| probe.choose_path(in_use));
        let is_wanted = forced.map_or(is_real_time, |path| path == Path::DataChannel);
        // If the network has changed, the WebSocket has died with the channel.
        if fast_path.update(now, is_wanted && self.connector.is_open(), &self.connector) {
            self.guest.handle_wake(now);
        }
    }

    fn handle_datagram(&mut self, now: Time, bytes: &[u8]) {
        if !self.probe().is_some_and(|probe| probe.take_route(bytes)) {
            (self.is_unanswered, self.is_host_away) = (false, false);
            self.drive(now, &mut |node| node.handle_datagram(now, HOST, bytes));
        }
    }

    fn dial(&mut self, now: Time) {
        self.fast_path = self.config.new_fast_path.map(|new| new(&self.config.signals));
        self.is_host_away = std::mem::take(&mut self.is_unanswered)
            && self.room.is_some_and(RoomCode::is_on_device);
        let room = self.room.map(|code| format!("room={code}")).unwrap_or_default();
        if !self.has_left {
            self.connector.dial(
                now,
                &(room + if self.probe.is_some() { "&lab" } else { "" }),
                &self.config.signals,
            );
        }
    }

    /// Gives a warning if the seat cannot be kept.
    fn remember(&mut self, snapshot: &Snapshot) -> Option<String> {
        let room = snapshot.room;
        if self.is_screen {
            if !std::mem::replace(&mut self.is_seat_kept, true) {
                screen::keep(*self.room.insert(room), self.guest.token());
            }
            return None;
        }
        Recent::of(query_of(room), snapshot).store();
        // A quick match may move its guest to another room.
        let left = self.room.replace(room).filter(|&old| old != room);
        left.iter().for_each(|&old| recent::forget(&query_of(old)));
        if std::mem::replace(&mut self.is_seat_kept, true) && left.is_none() {
            return None;
        }
        history::replace(&query_of(room));
        (!seat::keep(room, self.guest.token())).then(|| NOT_KEPT.into())
    }

    fn handle_refused_entry(&mut self, room: RoomCode, reason: Reason) {
        self.connector = Connector::default();
        if self.is_screen {
            if reason == Reason::UnknownToken {
                *self = Self::as_screen(Visit::Join(room), self.config.clone());
            }
            return;
        }
        if matches!(reason, Reason::UnknownRoom | Reason::UnknownToken | Reason::Removed) {
            recent::forget(&query_of(room));
            seat::set_pending(self.guest.token(), "");
        }
        // The host may have dropped an absent spectator to make space, who then simply joins again.
        if reason == Reason::UnknownToken {
            seat::forget(room, self.guest.token());
            *self = Self::enter(room, self.config.clone());
        }
    }

    fn store_pending(&mut self) {
        let pending = self.guest.save_pending();
        if pending != self.pending {
            seat::set_pending(self.guest.token(), &pending);
            self.pending = pending;
        }
    }
}

pub fn query_of(room: RoomCode) -> String {
    Route::Room(room.to_string()).query()
}

pub fn is_lab_wanted() -> bool {
    Scope::Tab.get("1.lab").is_some_and(|open| open == "true")
}

fn probe_if_open(config: &Config) -> Option<Box<dyn Probe>> {
    config.new_probe.filter(|_| is_lab_wanted()).map(|new_probe| new_probe())
}

impl Session for Online {
    fn guest(&self) -> &Guest {
        &self.guest
    }

    fn facts(&self) -> Facts {
        Facts {
            is_host_away: self.is_host_away,
            reactions: self.reactions.clone(),
            ..Facts::default()
        }
    }

    fn probe(&self) -> Option<&dyn Probe> {
        self.probe.as_deref()
    }

    fn replace_guest(&mut self, visit: Visit) {
        *self = Self::new(visit, Entrant::default(), self.config.clone());
    }

    fn handle_action(&mut self, action: Action) -> Result<(), Refusal> {
        action.apply_to(now(), &mut self.guest)?;
        match action {
            Action::Do(Command::Rename { name }) => seat::set_name(&name),
            Action::Lab(open) => self.set_lab(open),
            _ => {}
        }
        Ok(())
    }

    fn handle_signal(&mut self, now: Time, signal: Signal) {
        match signal {
            Signal::Datagram(_) | Signal::Channel(_) => {
                let datagram = match (&mut self.fast_path, signal) {
                    (Some(fast_path), signal) => {
                        fast_path.handle_signal(now, signal, &self.connector)
                    }
                    (None, Signal::Datagram(bytes)) => Some(bytes),
                    _ => None,
                };
                datagram.iter().for_each(|bytes| self.handle_datagram(now, bytes));
            }
            Signal::SocketOpened => {
                self.is_unanswered = true;
                self.connector.handle_opened();
                if self.is_seat_kept && !self.room.is_some_and(RoomCode::is_on_device) {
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
            Signal::Hidden | Signal::BotWorker(_) | Signal::ForHost(_) => {}
            Signal::Timeout => self.drive(now, &mut |node| node.handle_timeout(now)),
        }
    }

    fn flush(&mut self, now: Time) -> Option<String> {
        match (self.guest.connection(), self.room) {
            (Connection::Shut(refusal), Some(room)) => {
                self.handle_refused_entry(room, refusal.reason)
            }
            _ => self.store_pending(),
        }
        self.choose_path(now);
        let (mut problem, mut outgoing) = (None, Vec::new());
        self.drive(now, &mut |node| {
            outgoing.extend(std::iter::from_fn(|| node.poll_transmit(now)))
        });
        while let Some(event) = self.guest.poll_event() {
            self.probe.iter().for_each(|probe| probe.handle_event(&event));
            match event {
                Event::Dialled => self.dial(now),
                Event::Changed(snapshot) => problem = self.remember(&snapshot).or(problem),
                Event::Reacted(from, what) => {
                    let number = self.reactions.last().map_or(0, |last| last.number + 1);
                    self.reactions.drain(..self.reactions.len().saturating_sub(MAX_REACTIONS));
                    self.reactions.push(Reaction { number, at: now, from, what });
                }
                Event::Refused(refusal) => problem = Some(refusal.message),
                _ => {}
            }
        }
        for transmit in outgoing {
            match self.fast_path.as_mut().filter(|path| path.is_in_use()) {
                Some(path) => path.send(now, &transmit.bytes),
                None => self.connector.send(transmit.bytes),
            }
        }
        problem
    }

    fn poll_timeout(&self) -> Option<Time> {
        [
            self.guest.poll_timeout(),
            self.fast_path.as_ref().and_then(|path| path.poll_timeout()),
            self.probe().and_then(Probe::poll_timeout),
        ]
        .into_iter()
        .flatten()
        .min()
    }
}
