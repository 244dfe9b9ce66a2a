//! Ports that stay free while a program starts or restarts.

use std::net::{TcpListener, UdpSocket};
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

/// The system gives ports from 32768 up to any socket that names none, so one of those can be lost in a restart.
const PORTS: Range<u32> = 20_000..32_000;

/// A port for TCP or UDP that no other test is given. The next one is free too, for a relay's web games.
pub fn free_port() -> u16 {
    static GIVEN: AtomicU32 = AtomicU32::new(0);
    let is_free = |port| {
        let address = ("127.0.0.1", port);
        TcpListener::bind(address).is_ok() && UdpSocket::bind(address).is_ok()
    };
    // Test programs that run side by side start far apart.
    let first = std::process::id() % 12 * 1000;
    PORTS
        .map(|_| PORTS.start + (first + GIVEN.fetch_add(2, Ordering::Relaxed)) % PORTS.len() as u32)
        .map(|port| port as u16)
        .find(|&port| is_free(port) && is_free(port + 1))
        .expect("a free port")
}
