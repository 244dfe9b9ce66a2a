//! A blocking driver for one UDP socket.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::{MAX_DATAGRAM, Node};
use crate::{Random, Time};

/// Datagrams and inputs that may wait for the main thread. Past this, their threads wait.
const MAX_WAITING: usize = 256;

/// How soon the receiving thread notices that the driver is gone.
const LINGER: Duration = Duration::from_millis(500);

enum Arrival<T> {
    Datagram(SocketAddr, Vec<u8>),
    Input(T),
}

/// Drives a [`Node`] over UDP, and also wakes for the program's own inputs, of type `T`.
///
/// Blocking reads happen on threads that share nothing with the node but a queue.
pub struct Udp<T> {
    socket: Arc<UdpSocket>,
    arrivals: Receiver<Arrival<T>>,
    sender: SyncSender<Arrival<T>>,
    start: Instant,
}

impl<T: Send + 'static> Udp<T> {
    /// Listens at `address`.
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let socket = Arc::new(UdpSocket::bind(address)?);
        socket.set_read_timeout(Some(LINGER))?;
        let (sender, arrivals) = sync_channel(MAX_WAITING);
        let (watched, queue) = (Arc::downgrade(&socket), sender.clone());
        thread::spawn(move || receive(&watched, &queue));
        Ok(Self { socket, arrivals, sender, start: Instant::now() })
    }

    /// Binds any port from which `peer` can be called.
    pub fn toward(peer: SocketAddr) -> io::Result<Self> {
        Self::bind(any_port_toward(peer))
    }

    /// The address that was bound.
    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    /// Reads `inputs`, such as the lines of standard input, on a thread of their own.
    pub fn feed(&self, inputs: impl Iterator<Item = T> + Send + 'static) {
        let queue = self.sender.clone();
        thread::spawn(move || {
            inputs.map(Arrival::Input).try_for_each(|input| queue.send(input).ok())
        });
    }

    /// The driver's clock.
    pub fn now(&self) -> Time {
        Time::default() + self.start.elapsed()
    }

    /// Sends what `node` has to send.
    pub fn flush(&self, node: &mut impl Node) {
        while let Some(transmit) = node.poll_transmit(self.now()) {
            // A failed send is a lost datagram, which the link repairs.
            let _ = self.socket.send_to(&transmit.bytes, transmit.to);
        }
    }

    /// Flushes, then waits for one datagram, deadline or input. Only an input is returned.
    pub fn step(&self, node: &mut impl Node) -> Option<T> {
        self.flush(node);
        let wait = node.poll_timeout().map_or(Duration::MAX, |deadline| deadline - self.now());
        let input = match self.arrivals.recv_timeout(wait) {
            Ok(Arrival::Datagram(from, bytes)) => {
                node.handle_datagram(self.now(), from, &bytes);
                None
            }
            Ok(Arrival::Input(input)) => Some(input),
            Err(_) => None,
        };
        node.handle_timeout(self.now());
        input
    }
}

fn receive<T>(socket: &Weak<UdpSocket>, queue: &SyncSender<Arrival<T>>) {
    // The spare byte shows that an oversized datagram was cut short.
    let mut buffer = [0; MAX_DATAGRAM + 1];
    while let Some(socket) = socket.upgrade() {
        // An error is a time-out or an ICMP report, and neither ends the socket.
        if let Ok((length, from)) = socket.recv_from(&mut buffer) {
            let _ = queue.send(Arrival::Datagram(from, buffer[..length].to_vec()));
        }
    }
}

/// The address to bind in order to call `peer`: loopback if that will do, else every interface.
pub fn any_port_toward(peer: SocketAddr) -> SocketAddr {
    let ip: IpAddr = match (peer, peer.ip().is_loopback()) {
        (SocketAddr::V4(_), true) => Ipv4Addr::LOCALHOST.into(),
        (SocketAddr::V4(_), false) => Ipv4Addr::UNSPECIFIED.into(),
        (SocketAddr::V6(_), true) => Ipv6Addr::LOCALHOST.into(),
        (SocketAddr::V6(_), false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    SocketAddr::new(ip, 0)
}

/// A generator seeded by the operating system.
pub fn entropy() -> io::Result<Random> {
    let mut seed = [0; 16];
    getrandom::fill(&mut seed).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(Random::new(seed))
}
