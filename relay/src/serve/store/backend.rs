//! What a store must do. Every call may block.

use std::collections::HashSet;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;
use std::time::SystemTime;

use anyhow::Result;
use stringphone_shared::room::{Loaded, Record, RoomCode, Token};

pub trait Store: Send {
    /// Writes all of the records where power loss cannot reach them, or none. After an error they are
    /// offered again. A checkpoint replaces its room's earlier records, as [`Record::is_checkpoint`] says.
    fn append(&mut self, records: &[Record]) -> Result<()>;

    /// Gives a room's records in order. The list is empty if there is no such room. Reading does not renew it.
    fn load(&mut self, room: RoomCode) -> Result<Loaded>;

    /// Notes that a member has been in these rooms just now, which puts their expiry off.
    fn renew_rooms(&mut self, rooms: &[(RoomCode, Duration)]) -> Result<()>;

    /// Erases some of the rooms that have expired, and says whether more may remain.
    fn sweep(&mut self, sweep: &Sweep) -> Result<bool>;

    /// Takes what has been deleted out of the store's log as well. If it cannot now, the next sweep does.
    fn scrub(&mut self);

    /// Gives the part that only a store for several relays has.
    fn shared(&mut self) -> Option<&mut dyn SharedStore> {
        None
    }
}

/// Puts a room's pages in their places among its other records.
pub fn in_order(mut records: Vec<Record>) -> Loaded {
    records.sort_by_key(|record| record.number);
    Loaded::Records(records)
}

pub struct Sweep {
    /// A room that has not been renewed since this time has expired.
    pub oldest: SystemTime,
    /// The rooms in memory are spared, since their hosts may add records to the ones that are stored.
    pub in_memory: HashSet<RoomCode>,
}

/// What a store adds when several relays share it: a lease, and the directory.
pub trait SharedStore {
    /// Extends this relay's lease, and gives the machines of all relays that have one.
    fn renew_lease(&mut self) -> Result<Vec<IpAddr>>;

    /// Gives the lease up, so that other relays take the rooms at once.
    fn release(&mut self) -> Result<()>;

    /// Gives the address of the room's host, if it has one.
    fn locate(&mut self, room: RoomCode) -> Result<Option<SocketAddr>>;

    /// Notes where a device's room is, unless the code was registered with another key.
    fn register(&mut self, room: RoomCode, key: &Token, socket: SocketAddr) -> Result<bool>;
}

/// The error with which a store says that this relay's lease ran out, so that it owns nothing.
/// The store has then taken a new one, or will.
#[derive(Debug)]
pub struct LeaseExpired;

impl std::fmt::Display for LeaseExpired {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("this relay's lease ran out")
    }
}
