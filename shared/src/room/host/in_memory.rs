//! A switchboard that keeps nothing, as a [`Node`] that any physical layer can drive.

use std::collections::VecDeque;
use std::net::SocketAddr;

use super::io::{Input, Loaded, Output};
use super::switchboard::Switchboard;
use crate::Time;
use crate::physical::{Node, Transmit};

/// Hosts rooms with no store: every record counts as stored at once, and there is nothing to load.
pub struct InMemory {
    /// The switchboard, which also takes any input directly.
    pub switchboard: Switchboard,
    requests: VecDeque<Output>,
}

impl InMemory {
    /// Stands in for the store of this switchboard.
    pub fn new(switchboard: Switchboard) -> Self {
        Self { switchboard, requests: VecDeque::new() }
    }

    /// The next [`Think`](Output::Think) or [`Fault`](Output::Fault). Ask after draining the datagrams.
    pub fn poll_request(&mut self) -> Option<Output> {
        self.requests.pop_front()
    }
}

impl Node for InMemory {
    fn handle_datagram(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        self.switchboard.handle(now, Input::Datagram(from, bytes));
    }

    fn handle_timeout(&mut self, now: Time) {
        self.switchboard.handle(now, Input::Timeout);
    }

    fn poll_transmit(&mut self, now: Time) -> Option<Transmit> {
        loop {
            match self.switchboard.poll_output()? {
                Output::Transmit(transmit) => return Some(transmit),
                Output::Load(room) => {
                    self.switchboard.handle(now, Input::Loaded(room, Loaded::Records(Vec::new())))
                }
                Output::Store(record) => self.switchboard.handle(now, Input::Stored(&record)),
                request @ (Output::Think(..) | Output::Fault(_)) => {
                    self.requests.push_back(request)
                }
                _ => {}
            }
        }
    }

    fn poll_timeout(&self) -> Option<Time> {
        self.switchboard.poll_timeout()
    }
}
