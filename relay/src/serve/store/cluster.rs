//! Asks the directory that several relays share.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::Result;
use stringphone_shared::room::{RoomCode, Token};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::backend::SharedStore;
use super::worker::{QuerySender, Worker};

/// How long a caller waits for the directory. With no answer it is sent to this relay's host.
const TIMEOUT: Duration = Duration::from_secs(1);

pub struct Cluster(QuerySender);

impl Cluster {
    /// Gives `None` unless the worker's store is shared.
    pub fn through(worker: &Worker) -> Option<Self> {
        worker.is_shared().then(|| Self(worker.query_sender()))
    }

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
        question: impl FnOnce(&mut dyn SharedStore) -> Result<T> + Send + 'static,
    ) -> Option<T> {
        let (answer, answered) = oneshot::channel();
        let query = move |shared: &mut dyn SharedStore| {
            if !answer.is_closed() {
                let _ = answer.send(question(shared).ok());
            }
        };
        self.0.try_send(Box::new(query)).then_some(())?;
        timeout(TIMEOUT, answered).await.ok()?.ok()?
    }
}
