//! One look at a room from outside. Its member stays away, and nobody in the room is told.

use std::sync::Arc;

use stringphone_shared::physical::Node;
use stringphone_shared::room::{Connection, Entrant, Guest, Refusal, RoomCode, Snapshot, Visit};
use yew::Callback;

use super::signal::Signal;
use super::socket::Socket;
use super::transport::HOST;
use crate::browser::storage::Scope;
use crate::browser::url::socket_url;
use crate::browser::{entropy, now};

/// A look at a room, which asks only once. If the answer is lost, the caller keeps what it knew.
pub struct Peek {
    guest: Guest,
    socket: Socket,
}

impl Peek {
    pub fn start(room: RoomCode, signals: &Callback<Signal>) -> Option<Self> {
        let visit = Visit::Resume(room, Scope::Browser.token(room)?);
        let entrant = Entrant { only_peeks: true, ..Entrant::default() };
        let guest = Guest::new(now(), HOST, &[], visit, entrant, entropy());
        let mut peek = Self {
            guest,
            socket: Socket::open(&socket_url(&format!("room={room}&peek")), signals)?,
        };
        peek.handle_signal(Signal::Timeout);
        Some(peek)
    }

    /// Gives the host's answer, once there is one.
    pub fn handle_signal(&mut self, signal: Signal) -> Option<Result<Arc<Snapshot>, Refusal>> {
        if let Signal::Datagram(bytes) = signal {
            self.guest.handle_datagram(now(), HOST, &bytes);
        }
        while let Some(transmit) = self.guest.poll_transmit(now()) {
            self.socket.send(transmit.bytes);
        }
        match self.guest.connection() {
            Connection::Shut(refusal) => Some(Err(refusal)),
            _ => self.guest.confirmed().cloned().map(Ok),
        }
    }
}
