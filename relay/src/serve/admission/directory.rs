//! Decides where the relay sends. A client names a room, never an address.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use stringphone_shared::room::{RoomCode, Token};
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use crate::serve::store::Cluster;

const REGISTER_EVERY: Duration = Duration::from_secs(5);

/// A room that a player's browser hosts.
struct Device {
    /// Only whoever registered the code first may do so again.
    key: Token,
    socket: SocketAddr,
    /// Is cancelled once the device's socket is gone or replaced.
    ended: CancellationToken,
    registered: Instant,
}

/// Maps a room to the UDP address of its host.
pub struct Directory {
    own_host: SocketAddr,
    devices: Mutex<HashMap<RoomCode, Device>>,
    max_devices: usize,
    /// Finds the other relays' rooms, if there are other relays.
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

    /// Finds a room's host. It gives `None` if that is a device that is away.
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
                .filter(|device| !device.ended.is_cancelled())
                .map(|device| device.socket)
        })
    }

    /// Tells the other relays of a device's room again and again, since the shared store may have been down or have lost it.
    pub async fn keep_registered(&self, room: RoomCode, key: &Token, socket: SocketAddr) {
        let Some(cluster) = &self.cluster else { return std::future::pending().await };
        loop {
            sleep(REGISTER_EVERY).await;
            cluster.register(room, key, socket).await;
        }
    }

    /// Makes `socket` the host of a device's room, until the token is cancelled. It gives `None`
    /// if another device has the code, or the directory is full.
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
            Some(old) if old.key == key => old.ended.cancel(),
            Some(_) => return None,
            None if devices.len() >= self.max_devices => {
                let away = devices.iter().filter(|(_, device)| device.ended.is_cancelled());
                let oldest = *away.min_by_key(|(_, device)| device.registered)?.0;
                devices.remove(&oldest);
            }
            None => {}
        }
        let ended = CancellationToken::new();
        devices
            .insert(room, Device { key, socket, ended: ended.clone(), registered: Instant::now() });
        Some(ended)
    }

    fn devices(&self) -> MutexGuard<'_, HashMap<RoomCode, Device>> {
        self.devices.lock().expect("nothing panics while it holds the devices")
    }
}
