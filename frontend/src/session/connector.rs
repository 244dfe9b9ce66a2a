//! Replaces a socket that has failed.
//!
//! A new socket can hang for good on iOS, so it must be given up after a few seconds. But Firefox holds
//! a new socket back for up to a minute after failures, so it must also be waited for. Both are done:
//! the oldest try is kept beside the newest, and the first to open is used.

use std::time::Duration;

use stringphone_shared::Time;
use yew::Callback;

use super::signal::Signal;
use super::socket::Socket;
use crate::browser::url::socket_url;

const LONGEST_DELAY: Duration = Duration::from_secs(75);

#[derive(Default)]
pub struct Connector {
    query: String,
    newest: Option<Socket>,
    /// The oldest socket that is still opening, and when to give it up.
    oldest: Option<(Socket, Time)>,
}

impl Connector {
    /// An open socket goes without waiting for its close, which a dead one never sends.
    pub fn dial(&mut self, now: Time, query: &str, signals: &Callback<Signal>) {
        let is_worth_waiting = |socket: &Socket| socket.is_connecting() && self.query == query;
        let oldest =
            self.oldest.take().filter(|(socket, until)| is_worth_waiting(socket) && now < *until);
        let last =
            self.newest.take().filter(is_worth_waiting).map(|socket| (socket, now + LONGEST_DELAY));
        self.oldest = oldest.or(last);
        (self.query, self.newest) = (query.into(), Socket::open(&socket_url(query), signals));
    }

    pub fn handle_opened(&mut self) {
        if let Some((socket, _)) = self.oldest.take().filter(|(socket, _)| socket.is_open()) {
            self.newest = Some(socket);
        }
    }

    pub fn is_open(&self) -> bool {
        self.newest.as_ref().is_some_and(Socket::is_open)
    }

    pub fn send(&self, datagram: Vec<u8>) {
        if let Some(socket) = &self.newest {
            socket.send(datagram);
        }
    }
}
