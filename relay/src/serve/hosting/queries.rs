//! What the HTTP side may ask of the rooms. The driver answers between two datagrams.

use stringphone_shared::room::{RoomCode, Summary};
use tokio::sync::{mpsc, oneshot};

/// So many queries may wait for the driver. Further ones get no answer.
const MAX_WAITING: usize = 1024;

pub enum Query {
    /// Asks about one room in memory, or about all.
    Describe(Option<RoomCode>, oneshot::Sender<Vec<Summary>>),
    /// The answer says whether this relay has such a room, and comes once its closing is stored.
    Close(RoomCode, oneshot::Sender<bool>),
}

#[derive(Clone)]
pub struct Queries(mpsc::Sender<Query>);

impl Queries {
    pub fn new() -> (Self, mpsc::Receiver<Query>) {
        let (sender, receiver) = mpsc::channel(MAX_WAITING);
        (Self(sender), receiver)
    }

    pub async fn describe(&self, room: Option<RoomCode>) -> Option<Vec<Summary>> {
        self.ask(|answer| Query::Describe(room, answer)).await
    }

    pub async fn close(&self, room: RoomCode) -> Option<bool> {
        self.ask(|answer| Query::Close(room, answer)).await
    }

    async fn ask<T>(&self, query: impl FnOnce(oneshot::Sender<T>) -> Query) -> Option<T> {
        let (answer, answered) = oneshot::channel();
        self.0.try_send(query(answer)).ok()?;
        answered.await.ok()
    }
}
