//! Where the relay sends. A client names a room, never an address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Mutex, MutexGuard};

use stringphone_shared::room::{RoomCode, Token};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::store::Cluster;

/// A room that a player's browser hosts.
struct Device {
    /// Only whoever registered the code first may do so again.
    key: Token,
    socket: SocketAddr,
    /// Cancelled once that socket is gone or replaced.
    over: CancellationToken,
    registered: Instant,
}

/// Maps a room to the UDP address of its host.
pub struct Directory {
    own_host: SocketAddr,
    devices: Mutex<HashMap<RoomCode, Device>>,
    max_devices: usize,
    /// The other relays' rooms, if there are other relays.
    cluster: Option<Cluster>,
}

impl Directory {
    pub fn new(own_host: SocketAddr, max_devices: usize, cluster: Option<Cluster>) -> Self {
        Self { own_host, devices: Mutex::default(), max_devices, cluster }
    }

    /// This relay's own host, which also loads a room that has no owner, and explains an unknown code.
    pub fn own_host(&self) -> SocketAddr {
        self.own_host
    }

    /// None if the room's host is a device that is away.
    pub async fn resolve(&self, room: RoomCode) -> Option<SocketAddr> {
        let found = match &self.cluster {
            Some(cluster) => cluster.locate(room).await,
            None => None,
        };
        if !room.is_on_device() {
            return found.or(Some(self.own_host));
        }
        found.or_else(|| {
            self.devices()
                .get(&room)
                .filter(|device| !device.over.is_cancelled())
                .map(|device| device.socket)
        })
    }

    /// Makes `socket` the host of a device's room, until the token is cancelled. None if the code is another's.
    pub async fn register(
        &self,
        room: RoomCode,
        key: Token,
        socket: SocketAddr,
    ) -> Option<CancellationToken> {
        if let Some(cluster) = &self.cluster {
            cluster.register(room, &key, socket).await.then_some(())?;
        }
        let mut devices = self.devices();
        match devices.get(&room) {
            Some(old) if old.key == key => old.over.cancel(),
            Some(_) => return None,
            None if devices.len() >= self.max_devices => {
                let away = devices.iter().filter(|(_, device)| device.over.is_cancelled());
                let oldest = *away.min_by_key(|(_, device)| device.registered)?.0;
                devices.remove(&oldest);
            }
            None => {}
        }
        let over = CancellationToken::new();
        devices
            .insert(room, Device { key, socket, over: over.clone(), registered: Instant::now() });
        Some(over)
    }

    fn devices(&self) -> MutexGuard<'_, HashMap<RoomCode, Device>> {
        self.devices.lock().expect("nothing panics while it holds the devices")
    }
}

/// The address at which this machine reaches a socket of its own.
pub fn from_this_machine(bound: SocketAddr) -> SocketAddr {
    match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, bound.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, bound.port()).into(),
        _ => bound,
    }
}
