//! "Host on this device": the room's host runs in this tab, behind a UDP socket that the relay lends it.
//! This tab's own player calls it through the relay, as the others do.

use std::net::SocketAddr;
use std::time::Duration;

use stringphone_shared::Time;
use stringphone_shared::physical::Node;
use stringphone_shared::room::{Guest, Refusal, RoomCode, Visit};
use yew::Callback;

use super::hosted::{PageHost, in_page};
use super::online::saved_name;
use super::socket::Socket;
use super::{Action, Online, Probe, Session, Signal};
use crate::browser::route::{Route, socket_url};
use crate::browser::storage::Scope;
use crate::browser::{entropy, now};
use crate::edition;

/// Its own player's heartbeats come more often, so after this the socket is dead.
const SILENCE: Duration = Duration::from_secs(6);
/// The same after the phone wakes, when that player probes its link at once.
const SOON: Duration = Duration::from_millis(1000);

pub struct DeviceHost {
    room: RoomCode,
    host: PageHost,
    player: Online,
    socket: Option<Socket>,
    /// When to open a new socket. Never, once the relay has said not to.
    dial_at: Option<Time>,
    signals: Callback<Signal>,
}

fn storage_name(room: RoomCode) -> String {
    format!("hosted.{room}")
}

/// The route's room, if this tab is its host.
pub fn hosted_here(route: &Route) -> Option<RoomCode> {
    let Route::Room(typed) = route else { return None };
    typed.parse().ok().filter(|&room| Scope::Tab.get(&storage_name(room)).is_some())
}

impl DeviceHost {
    /// Opens the room that the route asks for, or carries on with it if this tab hosts it.
    pub fn enter(route: &Route, signals: &Callback<Signal>) -> Option<Box<dyn Session>> {
        let room = match route {
            Route::Host(game) => open(game, signals)?,
            _ => hosted_here(route)?,
        };
        let mut host = PageHost::new(storage_name(room), signals.clone());
        host.restore(now())?;
        let player = Online::enter(room, signals.clone());
        Some(Box::new(Self {
            room,
            host,
            player,
            socket: None,
            dial_at: Some(now()),
            signals: signals.clone(),
        }))
    }

    fn dial(&mut self, now: Time) -> Option<()> {
        self.dial_at = Some(now + SILENCE);
        self.socket = Socket::open(
            &socket_url("host"),
            &self.signals.reform(|signal| Signal::ForHost(Box::new(signal))),
        );
        let greeting = format!("{} {}", self.room, self.host.saved.tokens.first()?.as_str());
        self.socket.as_ref().map(|socket| socket.send(greeting.into_bytes()))
    }

    fn handle_frame(&mut self, now: Time, frame: &[u8]) {
        self.dial_at = Some(now + SILENCE);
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
fn open(game: &str, signals: &Callback<Signal>) -> Option<RoomCode> {
    let mut host = PageHost::new("hosted.new".into(), signals.clone());
    let visit = Visit::Open { game: game.into(), seats: None };
    let mut opener =
        [Guest::new(now(), in_page(0), edition::games(), visit, saved_name(), entropy())];
    while host.exchange(now(), &mut opener) {}
    let (room, token) = (opener[0].confirmed()?.room, opener[0].token());
    (host.name, host.saved.tokens) = (storage_name(room), vec![token.clone()]);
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

    fn replace_guest(&mut self, online: Online) {
        self.player = online;
    }

    fn handle_action(&mut self, action: Action) -> Result<(), Refusal> {
        self.player.handle_action(action)
    }

    fn handle_signal(&mut self, now: Time, signal: Signal) {
        let sooner = self.dial_at.map(|time| time.min(now + SOON));
        match signal {
            Signal::ForHost(signal) => match *signal {
                Signal::Datagram(frame) => self.handle_frame(now, &frame),
                _ => self.dial_at = sooner,
            },
            Signal::Thought(thought) => self.host.handle_thought(now, thought),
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
        self.host.work(now);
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
