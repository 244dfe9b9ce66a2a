//! "Host on this device": the room's host runs in this tab, behind a UDP socket that the relay
//! lends it. This tab's own player calls it through the relay, as the others do.

use std::net::SocketAddr;
use std::time::Duration;

use stringphone_shared::Time;
use stringphone_shared::physical::Node;
use stringphone_shared::room::{Guest, Refusal, RoomCode, Visit};
use yew::Callback;

use super::action::Action;
use super::interface::{Config, Session};
use super::online::{Online, saved_name};
use super::page_host::{PageHost, page_address};
use super::probe::Probe;
use super::signal::Signal;
use super::socket::Socket;
use crate::browser::route::Route;
use crate::browser::storage::Scope;
use crate::browser::url::socket_url;
use crate::browser::{entropy, now};

/// A socket that is silent for this long is dead, since this tab's own player sends heartbeats.
const SOCKET_TIMEOUT: Duration = Duration::from_secs(6);
/// After the phone wakes, that player probes its link at once, so less silence is enough.
const SOCKET_TIMEOUT_AFTER_WAKE: Duration = Duration::from_millis(1000);

pub struct DeviceHost {
    room: RoomCode,
    host: PageHost,
    player: Online,
    socket: Option<Socket>,
    /// A new socket is opened at this time. It is `None` once the relay has refused this host.
    dial_at: Option<Time>,
    signals: Callback<Signal>,
}

fn storage_key(room: RoomCode) -> String {
    format!("hosted.{room}")
}

/// Gives the route's room, if this tab is its host.
pub fn hosted_here(route: &Route) -> Option<RoomCode> {
    let Route::Room(typed) = route else { return None };
    typed.parse().ok().filter(|&room| Scope::Tab.get(&storage_key(room)).is_some())
}

impl DeviceHost {
    /// Opens the room that the route asks for, or carries on with it if this tab hosts it.
    pub fn enter(route: &Route, config: &Config) -> Option<Box<dyn Session>> {
        let room = match route {
            Route::Host(game) => open(game, config)?,
            _ => hosted_here(route)?,
        };
        let mut host = PageHost::new(storage_key(room), config);
        host.restore(now())?;
        let player = Online::enter(room, config.clone());
        Some(Box::new(Self {
            room,
            host,
            player,
            socket: None,
            dial_at: Some(now()),
            signals: config.signals.clone(),
        }))
    }

    fn dial(&mut self, now: Time) -> Option<()> {
        self.dial_at = Some(now + SOCKET_TIMEOUT);
        self.socket = Socket::open(
            &socket_url("host"),
            &self.signals.reform(|signal| Signal::ForHost(Box::new(signal))),
        );
        let greeting = format!("{} {}", self.room, self.host.saved.tokens.first()?.as_str());
        self.socket.as_ref().map(|socket| socket.send(greeting.into_bytes()))
    }

    fn handle_frame(&mut self, now: Time, frame: &[u8]) {
        self.dial_at = Some(now + SOCKET_TIMEOUT);
        let mut parts = frame.splitn(2, |&byte| byte == b' ');
        match (parts.next().and_then(|tag| str::from_utf8(tag).ok()), parts.next()) {
            (Some(tag), Some(datagram)) if let Ok(from) = tag.parse::<SocketAddr>() => {
                self.host.switchboard.handle_datagram(now, from, datagram)
            }
            (Some("ready"), _) => self.player.handle_signal(now, Signal::Woke),
            _ => {
                (self.socket, self.dial_at) = (None, None);
                self.host.problem =
                    Some("This tab no longer hosts the room: another tab has its code.");
            }
        }
    }
}

/// Makes the room with a guest in the page, and stores it as if the tab had been reloaded.
fn open(game: &str, config: &Config) -> Option<RoomCode> {
    let mut host = PageHost::new("hosted.new".into(), config);
    let visit = Visit::Open { game: game.into(), seats: None };
    let mut opener =
        [Guest::new(now(), page_address(0), config.games, visit, saved_name(), entropy())];
    while host.exchange(now(), &mut opener) {}
    let (room, token) = (opener[0].confirmed()?.room, opener[0].token());
    (host.storage_key, host.saved.tokens) = (storage_key(room), vec![token.clone()]);
    host.save();
    Scope::Tab.set_token(room, Some(token));
    Route::Room(room.to_string()).replace();
    Some(room)
}

impl Session for DeviceHost {
    fn guest(&self) -> &Guest {
        self.player.guest()
    }

    fn probe(&self) -> Option<&dyn Probe> {
        self.player.probe()
    }

    fn replace_guest(&mut self, visit: Visit) {
        self.player.replace_guest(visit);
    }

    fn handle_action(&mut self, action: Action) -> Result<(), Refusal> {
        self.player.handle_action(action)
    }

    fn handle_signal(&mut self, now: Time, signal: Signal) {
        let sooner = self.dial_at.map(|time| time.min(now + SOCKET_TIMEOUT_AFTER_WAKE));
        match signal {
            Signal::ForHost(signal) => match *signal {
                Signal::Datagram(frame) => self.handle_frame(now, &frame),
                _ => self.dial_at = sooner,
            },
            Signal::BotWorker(event) => self.host.handle_worker_event(now, event),
            Signal::Woke => {
                self.dial_at = sooner;
                self.player.handle_signal(now, signal);
            }
            signal => self.player.handle_signal(now, signal),
        }
        self.host.switchboard.handle_timeout(now);
    }

    fn flush(&mut self, now: Time) -> Option<String> {
        if self.dial_at.is_some_and(|time| time <= now) {
            self.dial(now);
        }
        self.host.flush(now);
        while let Some(transmit) = self.host.switchboard.poll_transmit(now) {
            // While connecting, the socket holds one frame, and that is the greeting.
            if let Some(socket) = self.socket.as_ref().filter(|socket| socket.is_open()) {
                socket.send([format!("{} ", transmit.to).into_bytes(), transmit.bytes].concat());
            }
        }
        self.player.flush(now).or(self.host.problem.take().map(Into::into))
    }

    fn poll_timeout(&self) -> Option<Time> {
        [self.player.poll_timeout(), self.host.switchboard.poll_timeout(), self.dial_at]
            .into_iter()
            .flatten()
            .min()
    }
}
