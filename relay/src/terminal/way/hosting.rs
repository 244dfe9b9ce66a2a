//! `--host`: a room's host on a thread of its own. This terminal's player calls it over UDP, as any other does.

use std::net::{IpAddr, SocketAddr};
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, UNIX_EPOCH};

use anyhow::{Context, Result};
use stringphone_shared::Time;
use stringphone_shared::games::Game;
use stringphone_shared::link::{Closed, Gate};
use stringphone_shared::physical::udp::{Udp, entropy};
use stringphone_shared::physical::{Node, Transmit};
use stringphone_shared::room::{InMemory, Input, Limits, Output, Switchboard};

use crate::bot;
use crate::network::PlainUdp;
use crate::terminal::output::warn;

/// How long the others get to hear of the last move.
const PARTING: Duration = Duration::from_secs(3);

/// A computer's move, or [`Input::HangUp`] to stop.
type Message = Input<'static>;

/// A room that this terminal hosts. Dropping it ends the room.
pub struct Hosting {
    pub address: SocketAddr,
    inputs: Sender<Message>,
    thread: Option<JoinHandle<()>>,
}

impl Hosting {
    pub fn start(games: &'static [Game], address: SocketAddr, plain_udp: PlainUdp) -> Result<Self> {
        let udp = Udp::bind(address)
            .with_context(|| format!("Cannot listen at {address}. Choose another --udp"))?;
        let (address, (inputs, received)) = (udp.local_addr()?, channel());
        udp.feed(received.into_iter());
        let (switchboard, answers) =
            (Switchboard::new(games, Limits::on_device(), entropy()?), inputs.clone());
        let host = Guarded {
            rooms: InMemory::new(switchboard),
            plain_udp,
            own: address.ip(),
            refusal: None,
        };
        Ok(Self {
            address,
            inputs,
            thread: Some(thread::spawn(move || run(games, &udp, host, &answers))),
        })
    }
}

fn run(games: &'static [Game], udp: &Udp<Message>, mut host: Guarded, answers: &Sender<Message>) {
    let mut stop_at = None;
    host.rooms.switchboard.handle(udp.now(), Input::Date(UNIX_EPOCH.elapsed().unwrap_or_default()));
    while stop_at.is_none_or(|time| udp.now() < time && !host.rooms.switchboard.is_flushed()) {
        match udp.step(&mut host) {
            Some(Input::HangUp) => stop_at = Some(udp.now() + PARTING),
            Some(thought) => host.rooms.switchboard.handle(udp.now(), thought),
            None => {}
        }
        udp.flush(&mut host);
        while let Some(request) = host.rooms.poll_request() {
            match request {
                Output::Think(id, request) => {
                    let answers = answers.clone();
                    thread::spawn(move || {
                        answers.send(bot::solve(games, id, &request, || false)).ok()
                    });
                }
                Output::Fault(fault) => {
                    let _ = warn(&format!("A game has panicked, and its match is ended. {fault}"));
                }
                _ => {}
            }
        }
    }
    host.rooms.switchboard.handle(udp.now(), Input::HangUp);
    udp.flush(&mut host);
}

/// A switchboard that hears only those who may use plain UDP.
struct Guarded {
    rooms: InMemory,
    plain_udp: PlainUdp,
    own: IpAddr,
    /// The driver sends after each datagram, so there is never more than one.
    refusal: Option<Transmit>,
}

impl Node for Guarded {
    fn handle_datagram(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        match self.plain_udp.allows(from.ip(), Some(self.own)) {
            true => self.rooms.handle_datagram(now, from, bytes),
            false => {
                self.refusal = Gate::turn_away(bytes, Closed::LocalOnly)
                    .map(|bytes| Transmit { to: from, bytes })
            }
        }
    }

    fn handle_timeout(&mut self, now: Time) {
        self.rooms.handle_timeout(now);
    }

    fn poll_transmit(&mut self, now: Time) -> Option<Transmit> {
        self.refusal.take().or_else(|| self.rooms.poll_transmit(now))
    }

    fn poll_timeout(&self) -> Option<Time> {
        self.rooms.poll_timeout()
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        let _ = self.inputs.send(Input::HangUp);
        self.thread.take().map(JoinHandle::join);
    }
}
