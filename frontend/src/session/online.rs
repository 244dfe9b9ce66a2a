//! A guest of a room that the relay reaches.

use stringphone_shared::Time;
use stringphone_shared::physical::Node;
use stringphone_shared::room::{
    Command, Connection, Entrant, Event, Guest, Reason, Refusal, RoomCode, Visit,
};

use super::action::Action;
use super::bookmark::Bookmark;
use super::interface::{Config, Facts, Reaction, Session};
use super::probe::{Path, Probe};
use super::signal::Signal;
use super::transport::{HOST, Transport};
use super::{screen, seat};
use crate::browser::reload::reload_if_replaced;
use crate::browser::storage::Scope;
use crate::browser::{entropy, now};

/// No more reactions than this float over the screen at once.
const MAX_REACTIONS: usize = 24;

pub struct Online {
    guest: Guest,
    transport: Transport,
    bookmark: Bookmark,
    reactions: Vec<Reaction>,
    /// The present socket has opened, and nothing has come through it.
    is_unanswered: bool,
    is_host_away: bool,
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
        let bookmark = Bookmark::open(&visit, &mut entrant);
        let joined =
            bookmark.room.filter(|_| matches!(visit, Visit::Join(_)) && !bookmark.is_screen);
        let (mut guest, probe) = (
            Guest::new(now(), HOST, config.games, visit, entrant, entropy()),
            probe_if_open(&config),
        );
        // The token is stored before the host answers, or a reload would take a second seat.
        joined.into_iter().for_each(|room| seat::keep_in_tab(room, guest.token()));
        guest.set_lazy_acks(probe.is_none());
        Self {
            guest,
            transport: Transport::new(config.signals.clone(), config.new_fast_path),
            bookmark,
            reactions: Vec::new(),
            is_unanswered: false,
            is_host_away: false,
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
        let usual = if is_real_time { Path::DataChannel } else { Path::WebSocket };
        let forced = |in_use| self.probe.as_ref()?.choose_path(in_use);
        self.transport.choose_path(now, &mut self.guest, |in_use| forced(in_use).unwrap_or(usual));
    }

    fn handle_datagram(&mut self, now: Time, bytes: &[u8]) {
        if !self.probe().is_some_and(|probe| probe.take_route(bytes)) {
            (self.is_unanswered, self.is_host_away) = (false, false);
            self.drive(now, &mut |node| node.handle_datagram(now, HOST, bytes));
        }
    }

    fn is_on_device(&self) -> bool {
        self.bookmark.room.is_some_and(RoomCode::is_on_device)
    }

    fn dial(&mut self, now: Time) {
        self.is_host_away = std::mem::take(&mut self.is_unanswered) && self.is_on_device();
        let room = self.bookmark.room.map(|code| format!("room={code}")).unwrap_or_default();
        self.transport.dial(now, &(room + if self.probe.is_some() { "&lab" } else { "" }));
    }

    fn handle_refused_entry(&mut self, room: RoomCode, reason: Reason) {
        self.transport.hang_up();
        self.bookmark.forget(room, self.guest.token(), reason);
        // The host may have dropped an absent spectator to make space, who then simply joins again.
        if reason == Reason::UnknownToken {
            *self = match self.bookmark.is_screen {
                true => Self::as_screen(Visit::Join(room), self.config.clone()),
                false => Self::enter(room, self.config.clone()),
            };
        }
    }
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
            Signal::Timeout => self.drive(now, &mut |node| node.handle_timeout(now)),
            Signal::SocketOpened => {
                self.is_unanswered = true;
                if self.bookmark.is_kept && !self.is_on_device() {
                    reload_if_replaced();
                }
            }
            _ => {}
        }
        if let Some(datagram) = self.transport.handle_signal(now, signal, &mut self.guest) {
            self.handle_datagram(now, &datagram);
        }
    }

    fn flush(&mut self, now: Time) -> Option<String> {
        match (self.guest.connection(), self.bookmark.room) {
            (Connection::Shut(refusal), Some(room)) => {
                self.handle_refused_entry(room, refusal.reason)
            }
            _ => self.bookmark.store_pending(&self.guest),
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
                Event::Changed(snapshot) => {
                    problem = self.bookmark.remember(&snapshot, self.guest.token()).or(problem)
                }
                Event::Reacted(from, what) => {
                    let number = self.reactions.last().map_or(0, |last| last.number + 1);
                    self.reactions.drain(..self.reactions.len().saturating_sub(MAX_REACTIONS));
                    self.reactions.push(Reaction { number, at: now, from, what });
                }
                Event::Refused(refusal) => problem = Some(refusal.message),
                _ => {}
            }
        }
        outgoing.into_iter().for_each(|transmit| self.transport.send(now, transmit.bytes));
        problem
    }

    fn poll_timeout(&self) -> Option<Time> {
        [
            self.guest.poll_timeout(),
            self.transport.poll_timeout(),
            self.probe().and_then(Probe::poll_timeout),
        ]
        .into_iter()
        .flatten()
        .min()
    }
}
