//! What a store adds when several relays share it: a lease, and the directory.

use std::net::{IpAddr, SocketAddr};
use std::sync::mpsc::SyncSender;
use std::time::Duration;

use anyhow::Result;
use stringphone_shared::room::{RoomCode, Token};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::journal::Job;

/// How long a caller waits for the directory. With no answer it is sent to this relay's host.
const PATIENCE: Duration = Duration::from_secs(1);

pub trait Shared {
    /// Extends this relay's lease, and gives the machines of all relays that have one.
    fn renew(&mut self) -> Result<Vec<IpAddr>>;

    /// Gives the lease up, so that other relays take the rooms at once.
    fn release(&mut self) -> Result<()>;

    /// The address of the room's host, if it has one.
    fn locate(&mut self, room: RoomCode) -> Result<Option<SocketAddr>>;

    /// Notes where a device's room is, unless the code was registered with another key.
    fn register(&mut self, room: RoomCode, key: &Token, socket: SocketAddr) -> Result<bool>;
}

/// The error with which a store says that this relay's lease ran out, so that it owns nothing.
/// The store has then taken a new one, or will.
#[derive(Debug)]
pub struct Lapsed;

impl std::fmt::Display for Lapsed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("this relay's lease ran out")
    }
}

/// Asks the shared directory, through the store's thread.
pub struct Cluster(pub(super) SyncSender<Job>);

impl Cluster {
    pub async fn locate(&self, room: RoomCode) -> Option<SocketAddr> {
        self.ask(move |shared| shared.locate(room)).await?
    }

    /// While the store is down, this relay's own directory decides.
    pub async fn register(&self, room: RoomCode, key: &Token, socket: SocketAddr) -> bool {
        let key = key.clone();
        self.ask(move |shared| shared.register(room, &key, socket)).await.unwrap_or(true)
    }

    async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut dyn Shared) -> Result<T> + Send + 'static,
    ) -> Option<T> {
        let (answer, answered) = oneshot::channel();
        let errand = move |shared: &mut dyn Shared| {
            if !answer.is_closed() {
                let _ = answer.send(question(shared).ok());
            }
        };
        self.0.try_send(Job::Errand(Box::new(errand))).ok()?;
        timeout(PATIENCE, answered).await.ok()?.ok()?
    }
}
