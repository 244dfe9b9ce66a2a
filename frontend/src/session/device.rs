//! "Host on this device": the room's host runs in this browser, behind a UDP socket that the relay
//! lends it. This tab's own player calls it through the relay, as the others do.

use std::net::SocketAddr;
use std::time::Duration;

use stringphone_shared::Time;
use stringphone_shared::room::{Entrant, Guest, Input, Limits, Refusal, RoomCode, Visit};

use super::action::Action;
use super::bookmark::query_of;
use super::connector::Connector;
use super::interface::{Config, Facts, Opened, Session};
use super::lease::Lease;
use super::online::Online;
use super::page_host::{PageHost, page_address, saved_text};
use super::probe::Probe;
use super::seat;
use super::signal::Signal;
use crate::browser::route::Route;
use crate::browser::{entropy, history, now};

/// A socket that is silent for this long is dead, since this tab's own player sends heartbeats.
const SOCKET_TIMEOUT: Duration = Duration::from_secs(6);
/// After the phone wakes, that player probes its link at once, so less silence is enough.
const SOCKET_TIMEOUT_AFTER_WAKE: Duration = Duration::from_millis(1000);

const CANNOT_HOST: &str =
    "That game cannot be hosted here. Hosting needs a browser that lets this page store data.";

struct DeviceHost {
    room: RoomCode,
    lease: Lease,
    /// This tab hosts nothing while another tab of this browser has the lease.
    hosting: Option<Hosting>,
    has_left: bool,
    player: Online,
    config: Config,
}

/// The host, and its socket on the relay.
struct Hosting {
    host: PageHost,
    connector: Connector,
    /// A new socket is opened at this time.
    dial_at: Time,
}

/// Gives the route's room, if this browser is its host.
pub fn hosted_here(route: &Route) -> Option<RoomCode> {
    route.room().filter(|&room| room.is_on_device() && saved_text(&query_of(room)).is_some())
}

/// Opens the room that the route asks for, or carries on with one that this browser hosts.
pub fn open_device(route: &Route, config: &Config) -> Opened {
    let room = hosted_here(route).or_else(|| open(route.game()?, config)).ok_or(CANNOT_HOST)?;
    Ok(Box::new(DeviceHost {
        room,
        lease: Lease::new(room),
        hosting: None,
        has_left: false,
        player: Online::new(seat::way_into(room), false, config),
        config: config.clone(),
    }))
}

impl DeviceHost {
    /// Starts or stops hosting, so that of all tabs only the one with the lease does.
    fn follow_lease(&mut self, now: Time) {
        if self.has_left || !self.lease.take() {
            self.hosting = None;
        } else if self.hosting.is_none() {
            let mut host =
                PageHost::new(Some(query_of(self.room)), Limits::on_device(), &self.config);
            self.hosting = host.load().map(|_| Hosting {
                host,
                connector: Connector::default(),
                dial_at: now,
            });
        }
    }
}

impl Hosting {
    /// Says whether the relay has just begun to send callers here.
    fn handle_signal(&mut self, now: Time, room: RoomCode, signal: Signal) -> bool {
        match signal {
            Signal::SocketOpened => {
                self.connector.handle_opened();
                let key = self.host.saved.tokens.first().map_or("", |token| token.as_str());
                self.connector.send(format!("{room} {key}").into_bytes());
            }
            Signal::Datagram(frame) => {
                self.dial_at = now + SOCKET_TIMEOUT;
                let mut parts = frame.splitn(2, |&byte| byte == b' ');
                let tag = parts.next().and_then(|tag| str::from_utf8(tag).ok()).unwrap_or_default();
                if let Some((from, datagram)) = tag.parse::<SocketAddr>().ok().zip(parts.next()) {
                    self.host.switchboard.handle(now, Input::Datagram(from, datagram));
                }
                return tag == "ready";
            }
            Signal::BotWorker(event) => self.host.handle_worker_event(now, event),
            _ => self.dial_at = self.dial_at.min(now + SOCKET_TIMEOUT_AFTER_WAKE),
        }
        false
    }

    fn flush(&mut self, now: Time, config: &Config) {
        if self.dial_at <= now {
            self.dial_at = now + SOCKET_TIMEOUT;
            self.connector.dial(
                now,
                "host",
                &config.signals.reform(|signal| Signal::ForHost(Box::new(signal))),
            );
        }
        self.host.switchboard.handle(now, Input::Timeout);
        for transmit in self.host.flush(now) {
            // The greeting must be the socket's first frame.
            if self.connector.is_open() {
                self.connector
                    .send([format!("{} ", transmit.to).into_bytes(), transmit.bytes].concat());
            }
        }
    }
}

/// Makes the room with a guest in the page, and saves it as if the tab had been reloaded.
fn open(game: &str, config: &Config) -> Option<RoomCode> {
    let mut host = PageHost::new(None, Limits::on_device(), config);
    let visit = Visit::Open { game: game.into(), seats: None };
    let mut opener = [Guest::new(
        now(),
        page_address(0),
        config.games,
        visit,
        Entrant::named(seat::name()),
        entropy(),
    )];
    while host.exchange(now(), &mut opener) {}
    let (room, token) = (opener[0].confirmed()?.room, opener[0].token());
    (host.query, host.saved.tokens) = (Some(query_of(room)), vec![token.clone()]);
    host.save().then_some(())?;
    history::replace(&query_of(room));
    seat::keep(room, token);
    Some(room)
}

impl Session for DeviceHost {
    fn guest(&self) -> &Guest {
        self.player.guest()
    }

    fn facts(&self) -> Facts {
        match &self.hosting {
            Some(Hosting { host, .. }) => Facts {
                is_hosting: true,
                is_computer_missing: host.computers.is_missing(),
                is_host_away: false,
                ..self.player.facts()
            },
            None => self.player.facts(),
        }
    }

    fn probe(&self) -> Option<&dyn Probe> {
        self.player.probe()
    }

    fn set_probe(&mut self, probe: Option<Box<dyn Probe>>) {
        self.player.set_probe(probe);
    }

    fn replace_guest(&mut self, visit: Visit) {
        self.player.replace_guest(visit);
    }

    fn handle_action(&mut self, action: Action) -> Result<(), Refusal> {
        self.player.handle_action(action)
    }

    fn handle_signal(&mut self, now: Time, signal: Signal) {
        let for_host = match &signal {
            Signal::ForHost(signal) => Some((**signal).clone()),
            Signal::BotWorker(_) | Signal::Woke => Some(signal.clone()),
            _ => None,
        };
        match signal {
            Signal::Left => {
                if let Some(hosting) = &mut self.hosting {
                    hosting.host.save_clocks(now);
                    hosting.host.flush(now);
                }
                self.has_left = true;
                self.lease.release();
            }
            Signal::Woke => self.has_left = false,
            _ => {}
        }
        self.follow_lease(now);
        let hosting = self.hosting.as_mut().zip(for_host);
        let is_ready =
            hosting.is_some_and(|(hosting, signal)| hosting.handle_signal(now, self.room, signal));
        self.player.handle_signal(now, if is_ready { Signal::Woke } else { signal });
    }

    fn flush(&mut self, now: Time) -> Option<String> {
        let problem = self.hosting.as_mut().and_then(|hosting| {
            hosting.flush(now, &self.config);
            hosting.host.problem.take()
        });
        self.player.flush(now).or(problem.map(Into::into))
    }

    fn poll_timeout(&self) -> Option<Time> {
        let hosting = self
            .hosting
            .iter()
            .flat_map(|hosting| [hosting.host.poll_timeout(), Some(hosting.dial_at)]);
        hosting.chain([self.player.poll_timeout()]).flatten().min()
    }
}
