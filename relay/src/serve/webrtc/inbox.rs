//! Sorts the WebRTC packets on the public port into an inbox for each channel.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard};

use str0m::ice::StunMessage;
use tokio::sync::mpsc::{Receiver, Sender, channel};

use crate::serve::metrics::METRICS;
use crate::serve::port::Path;

/// So many packets may wait for a channel. More are dropped.
const MAX_WAITING: usize = 64;
/// No WebRTC stack sends a larger packet.
const MAX_PACKET: usize = 1500;

type Packet = (Path, Vec<u8>);

#[derive(Default)]
struct Senders {
    /// A STUN check names its channel by the ICE username that the answer gave.
    by_name: HashMap<String, Sender<Packet>>,
    /// DTLS is taken only from an address whose check has passed.
    by_address: HashMap<SocketAddr, Sender<Packet>>,
}

#[derive(Clone, Default)]
pub struct Inboxes(Arc<Mutex<Senders>>);

pub struct Inbox {
    inboxes: Inboxes,
    name: String,
    address: Option<SocketAddr>,
    pub packets: Receiver<Packet>,
}

impl Inboxes {
    pub fn count(&self) -> usize {
        self.senders().by_name.len()
    }

    pub fn open(&self, name: String) -> Inbox {
        let (sender, packets) = channel(MAX_WAITING);
        self.senders().by_name.insert(name.clone(), sender);
        METRICS.channels.set(self.count() as u64);
        Inbox { inboxes: self.clone(), name, address: None, packets }
    }

    /// Says whether the packet was a channel's. Its first byte tells STUN and DTLS from our own text (RFC 7983).
    pub fn deliver(&self, path: Path, packet: &[u8]) -> bool {
        let name = || Some(StunMessage::parse(packet).ok()?.split_username()?.0.to_string());
        let sender = match packet.first().filter(|_| packet.len() <= MAX_PACKET) {
            Some(0..=3) => name().and_then(|name| self.senders().by_name.get(&name).cloned()),
            Some(20..=63) => self.senders().by_address.get(&path.peer).cloned(),
            _ => None,
        };
        sender.map(|sender| sender.try_send((path, packet.into()))).is_some()
    }

    fn senders(&self) -> MutexGuard<'_, Senders> {
        self.0.lock().expect("nothing panics while it holds the senders")
    }
}

impl Inbox {
    /// Takes the DTLS that comes from this address, unless another channel has it.
    pub fn claim(&mut self, address: SocketAddr) {
        let senders = &mut *self.inboxes.senders();
        if let Some(own) =
            senders.by_name.get(&self.name).filter(|_| !senders.by_address.contains_key(&address))
        {
            senders.by_address.insert(*self.address.insert(address), own.clone());
        }
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        let mut senders = self.inboxes.senders();
        senders.by_name.remove(&self.name);
        self.address.and_then(|address| senders.by_address.remove(&address));
        METRICS.channels.set(senders.by_name.len() as u64);
    }
}
