//! A guest of a room that the relay reaches, which remembers its seat.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use stringphone_shared::Time;
use stringphone_shared::physical::Node;
use stringphone_shared::room::{
    Command, Connection, Event, Guest, Reason, Refusal, RoomCode, Snapshot, Status, Visit,
    clean_name, printable,
};
use yew::Callback;

use super::socket::Socket;
use super::{Action, Probe, Session, Signal};
use crate::browser::route::{Route, socket_url, take_private_token};
use crate::browser::storage::Scope;
use crate::browser::{entropy, now};
use crate::edition;

/// The relay chooses where datagrams go, so the page's address for the host is only a name.
pub const HOST: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);

pub struct Online {
    guest: Guest,
    room: Option<RoomCode>,
    remembered: bool,
    socket: Option<Socket>,
    probe: Option<Box<dyn Probe>>,
    signals: Callback<Signal>,
}

impl Online {
    pub fn open(visit: Visit, signals: Callback<Signal>) -> Self {
        Self::new(visit, saved_name(), signals)
    }

    /// Returns to this tab's seat, or to the browser's unless another tab is in it, or else joins.
    pub fn enter(room: RoomCode, signals: Callback<Signal>) -> Self {
        if let Some(token) = take_private_token() {
            Scope::Tab.set_token(room, Some(&token));
            Scope::Browser.set_token(room, Some(&token));
        }
        let visit = match (Scope::Tab.token(room), Scope::Browser.token(room)) {
            (Some(token), _) => Visit::Resume(room, token),
            (None, Some(token)) => Visit::ResumeIfAway(room, token),
            (None, None) => Visit::Join(room),
        };
        Self::new(visit, saved_name(), signals)
    }

    /// Takes a seat back from wherever it is in use.
    pub fn take_over(room: RoomCode, from: &Guest, signals: Callback<Signal>) -> Self {
        Self::new(Visit::Resume(room, from.token().clone()), None, signals)
    }

    /// Joins as someone other than this browser's member.
    pub fn join_as_another(room: RoomCode, signals: Callback<Signal>) -> Self {
        Self::new(Visit::Join(room), None, signals)
    }

    fn new(visit: Visit, name: Option<String>, signals: Callback<Signal>) -> Self {
        let room = match visit {
            Visit::Open { .. } | Visit::Quick(_) => None,
            Visit::Join(room) | Visit::Resume(room, _) | Visit::ResumeIfAway(room, _) => Some(room),
        };
        let joining = matches!(visit, Visit::Join(_));
        let probe = probe_if_open();
        let mut guest = Guest::new(now(), HOST, edition::games(), visit, name, entropy());
        guest.set_lazy_acks(probe.is_none());
        if let Some(room) = room.filter(|_| joining) {
            // Before the answer, or a reload in between would take a second seat.
            Scope::Tab.set_token(room, Some(guest.token()));
        }
        Self { guest, room, remembered: false, socket: None, probe, signals }
    }

    fn drive(&mut self, now: Time, work: &mut dyn FnMut(&mut dyn Node)) {
        match &self.probe {
            Some(probe) => probe.drive(now, &mut self.guest, work),
            None => work(&mut self.guest),
        }
    }

    /// A new link follows, whose acks suit the path, and whose addresses the lab is told.
    fn set_lab(&mut self, open: bool) {
        Scope::Tab.set("lab", &open.to_string());
        self.probe = probe_if_open();
        self.guest.set_lazy_acks(self.probe.is_none());
        self.guest.set_prediction(true);
        self.guest.handle_socket_lost(now());
    }

    fn dial(&mut self) {
        let room = self.room.map(|code| format!("room={code}")).unwrap_or_default();
        // The old socket goes without waiting for its close, which a dead one never sends.
        self.socket = Socket::open(
            &socket_url(&(room + if self.probe.is_some() { "&lab" } else { "" })),
            &self.signals,
        );
    }

    fn remember(&mut self, room: RoomCode) {
        (self.room, self.remembered) = (Some(room), true);
        Scope::Tab.set_token(room, Some(self.guest.token()));
        if Scope::Browser.token(room).is_none() {
            Scope::Browser.set_token(room, Some(self.guest.token()));
        }
        Route::Room(room.to_string()).replace();
    }

    /// A spectator who was away may have made way for others, and simply joins again.
    fn forget_and_enter_again(&mut self, room: RoomCode) {
        for scope in [Scope::Tab, Scope::Browser] {
            if scope.token(room).as_ref() == Some(self.guest.token()) {
                scope.set_token(room, None);
            }
        }
        *self = Self::enter(room, self.signals.clone());
    }
}

/// For the home page: the game, and who it is against.
fn list_if_unfinished(room: &Snapshot) {
    let others = room
        .players()
        .filter(|(_, member)| member.id != room.you)
        .map(|(_, member)| printable(&member.name));
    let row = format!("{} {}", room.current.game, others.collect::<Vec<_>>().join(", "));
    let is_unfinished = room.current.seat.is_some() && room.current.status != Status::Over;
    Scope::Browser.set_row("matches", room.room, is_unfinished.then_some(&row));
}

fn probe_if_open() -> Option<Box<dyn Probe>> {
    Scope::Tab.get("lab").filter(|open| open == "true")?;
    if edition::extras().is_none() {
        edition::fetch_full();
    }
    edition::extras().map(|extras| (extras.probe)())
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

    fn replace_guest(&mut self, online: Self) {
        *self = online;
    }

    fn handle_action(&mut self, action: Action) -> Result<(), Refusal> {
        action.give_to(now(), &mut self.guest)?;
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
            Signal::Hidden | Signal::Thought(_) | Signal::ForHost(_) => {}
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
                    if !self.remembered {
                        self.remember(snapshot.room);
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
