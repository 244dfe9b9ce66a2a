//! Stands in for this folder in a relay that is built without the `webrtc` feature. It declines every offer.

use std::net::SocketAddr;
use std::sync::Arc;

use crate::serve::port::{Path, Port};

pub struct Channels;

pub enum Channel {}

impl Channels {
    pub fn new(_: Arc<Port>, _: usize) -> Self {
        Self
    }

    pub fn take(&self, _: Path, _: &[u8]) -> bool {
        false
    }

    pub fn answer(&self, _: &str, _: SocketAddr) -> Option<(Box<Channel>, String)> {
        None
    }
}

impl Channel {
    pub async fn receive(&mut self) -> Option<Vec<u8>> {
        match *self {}
    }

    pub fn send(&mut self, _: &[u8]) -> bool {
        match *self {}
    }
}
