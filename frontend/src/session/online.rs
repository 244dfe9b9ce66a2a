//! A guest of a room that the relay reaches, which remembers its seat.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use stringphone_shared::Time;
use stringphone_shared::physical::Node;
use stringphone_shared::room::{
    Command, Connection, Event, Guest, Reason, Refusal, RoomCode, Snapshot, Status, Visit,
    clean_name, printable,
};

use super::action::Action;
use super::interface::{Config, Session};
use super::probe::Probe;
use super::signal::Signal;
use super::socket::Socket;
use crate::browser::reload::fetch_full_edition;
use crate::browser::route::{Route, take_private_token};
use crate::browser::storage::Scope;
use crate::browser::url::socket_url;
use crate::browser::{entropy, now};

/// The relay chooses where datagrams go, so the page's address for the host is only a name.
pub const HOST: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);

pub struct Online {
    guest: Guest,
    room: Option<RoomCode>,
    is_token_stored: bool,
    socket: Option<Socket>,
    probe: Option<Box<dyn Probe>>,
    config: Config,
}

impl Online {
    pub fn open(visit: Visit, config: Config) -> Self {
        Self::new(visit, saved_name(), config)
    }

    /// Returns to this tab's seat, or to the browser's unless another tab is in it, or else joins.
    pub fn enter(room: RoomCode, config: Config) -> Self {
        if let Some(token) = take_private_token() {
            Scope::Tab.set_token(room, Some(&token));
            Scope::Browser.set_token(room, Some(&token));
        }
        let visit = match (Scope::Tab.token(room), Scope::Browser.token(room)) {
            (Some(token), _) => Visit::Resume(room, token),
            (None, Some(token)) => Visit::ResumeIfAway(room, token),
            (None, None) => Visit::Join(room),
        };
        Self::new(visit, saved_name(), config)
    }

    fn new(visit: Visit, name: Option<String>, config: Config) -> Self {
        let room = match visit {
            Visit::Open { .. } | Visit::Quick(_) => None,
            Visit::Join(room) | Visit::Resume(room, _) | Visit::ResumeIfAway(room, _) => Some(room),
        };
        let joining = matches!(visit, Visit::Join(_));
        let probe = probe_if_open(&config);
        let mut guest = Guest::new(now(), HOST, config.games, visit, name, entropy());
        guest.set_lazy_acks(probe.is_none());
        if let Some(room) = room.filter(|_| joining) {
            // The token is stored before the host answers, or a reload would take a second seat.
            Scope::Tab.set_token(room, Some(guest.token()));
        }
        Self { guest, room, is_token_stored: false, socket: None, probe, config }
    }

    fn drive(&mut self, now: Time, work: &mut dyn FnMut(&mut dyn Node)) {
        match &self.probe {
            Some(probe) => probe.drive(now, &mut self.guest, work),
            None => work(&mut self.guest),
        }
    }

    /// This dials again, because the relay tells the lab its UDP addresses only on a new socket.
    fn set_lab(&mut self, open: bool) {
        Scope::Tab.set("lab", &open.to_string());
        self.probe = probe_if_open(&self.config);
        self.guest.set_lazy_acks(self.probe.is_none());
        self.guest.set_prediction(true);
        self.guest.handle_socket_lost(now());
    }

    fn dial(&mut self) {
        let room = self.room.map(|code| format!("room={code}")).unwrap_or_default();
        // The old socket goes without waiting for its close, which a dead one never sends.
        self.socket = Socket::open(
            &socket_url(&(room + if self.probe.is_some() { "&lab" } else { "" })),
            &self.config.signals,
        );
    }

    fn store_token(&mut self, room: RoomCode) {
        (self.room, self.is_token_stored) = (Some(room), true);
        Scope::Tab.set_token(room, Some(self.guest.token()));
        if Scope::Browser.token(room).is_none() {
            Scope::Browser.set_token(room, Some(self.guest.token()));
        }
        Route::Room(room.to_string()).replace();
    }

    /// The host may have dropped an absent spectator to make space, who then simply joins again.
    fn forget_and_enter_again(&mut self, room: RoomCode) {
        for scope in [Scope::Tab, Scope::Browser] {
            if scope.token(room).as_ref() == Some(self.guest.token()) {
                scope.set_token(room, None);
            }
        }
        *self = Self::enter(room, self.config.clone());
    }
}

/// Keeps the home page's list of unfinished matches up to date.
fn list_if_unfinished(room: &Snapshot) {
    let others = room
        .players()
        .filter(|(_, member)| member.id != room.you)
        .map(|(_, member)| printable(&member.name));
    let row = format!("{} {}", room.current.game, others.collect::<Vec<_>>().join(", "));
    let is_unfinished = room.current.seat.is_some() && room.current.status != Status::Over;
    Scope::Browser.set_row("matches", room.room, is_unfinished.then_some(&row));
}

fn probe_if_open(config: &Config) -> Option<Box<dyn Probe>> {
    Scope::Tab.get("lab").filter(|open| open == "true")?;
    if config.new_probe.is_none() {
        fetch_full_edition();
    }
    config.new_probe.map(|new_probe| new_probe())
}

pub fn saved_name() -> Option<String> {
    clean_name(&Scope::Browser.get("name")?).ok()
}

impl Session for Online {
    fn guest(&self) -> &Guest {
        &self.guest
    }

    fn probe(&self) -> Option<&dyn Probe> {
        self.probe.as_deref()
    }

    fn replace_guest(&mut self, visit: Visit) {
        *self = Self::new(visit, None, self.config.clone());
    }

    fn handle_action(&mut self, action: Action) -> Result<(), Refusal> {
        action.apply_to(now(), &mut self.guest)?;
        match action {
            Action::Do(Command::Rename { name }) => Scope::Browser.set("name", &name),
            Action::Lab(open) => self.set_lab(open),
            _ => {}
        }
        Ok(())
    }

    fn handle_signal(&mut self, now: Time, signal: Signal) {
        match signal {
            Signal::Datagram(bytes)
                if self.probe().is_some_and(|probe| probe.take_route(&bytes)) => {}
            Signal::Datagram(bytes) => {
                self.drive(now, &mut |node| node.handle_datagram(now, HOST, &bytes))
            }
            Signal::SocketClosed => self.guest.handle_socket_lost(now),
            Signal::Hidden | Signal::BotWorker(_) | Signal::ForHost(_) => {}
            Signal::Woke => self.guest.handle_wake(now),
            Signal::Timeout => self.drive(now, &mut |node| node.handle_timeout(now)),
        }
    }

    fn flush(&mut self, now: Time) -> Option<String> {
        if let (Connection::Shut(refusal), Some(room)) = (self.guest.connection(), self.room) {
            self.socket = None;
            if matches!(
                refusal.reason,
                Reason::UnknownRoom | Reason::UnknownToken | Reason::Removed
            ) {
                Scope::Browser.set_row("matches", room, None);
            }
            if refusal.reason == Reason::UnknownToken {
                self.forget_and_enter_again(room);
            }
        }
        let (mut refused, mut outgoing) = (None, Vec::new());
        self.drive(now, &mut |node| {
            outgoing.extend(std::iter::from_fn(|| node.poll_transmit(now)))
        });
        while let Some(event) = self.guest.poll_event() {
            self.probe.iter().for_each(|probe| probe.handle_event(&event));
            match event {
                Event::Dialled => self.dial(),
                Event::Changed(snapshot) => {
                    if !self.is_token_stored {
                        self.store_token(snapshot.room);
                    }
                    list_if_unfinished(&snapshot);
                }
                Event::Refused(refusal) => refused = Some(refusal.message),
                _ => {}
            }
        }
        if let Some(socket) = &self.socket {
            outgoing.into_iter().for_each(|transmit| socket.send(transmit.bytes));
        }
        refused
    }

    fn poll_timeout(&self) -> Option<Time> {
        [self.guest.poll_timeout(), self.probe().and_then(Probe::poll_timeout)]
            .into_iter()
            .flatten()
            .min()
    }
}
