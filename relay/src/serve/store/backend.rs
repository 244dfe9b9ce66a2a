//! What a store must do. Every call may block.

use std::net::{IpAddr, SocketAddr};
use std::time::SystemTime;

use anyhow::Result;
use stringphone_shared::room::{Record, RoomCode, Token};

pub trait Store: Send {
    /// Writes all of the records, or none. After an error they are offered again. A checkpoint
    /// replaces its room's earlier records.
    fn append(&mut self, records: &[Record]) -> Result<()>;

    /// Gives a room's records in order. The list is empty if there is no such room.
    fn load(&mut self, room: RoomCode) -> Result<Loaded>;

    /// Notes that these rooms are in use now, and deletes some that have not been since `oldest`.
    /// It says whether more of those may remain.
    fn sweep(&mut self, in_use: &[RoomCode], oldest: SystemTime) -> Result<bool>;

    /// Gives the part that only a store for several relays has.
    fn shared(&mut self) -> Option<&mut dyn SharedStore> {
        None
    }
}

#[derive(Debug, PartialEq)]
pub enum Loaded {
    Records(Vec<Record>),
    /// The records cannot be read, and trying again would not help.
    Damaged,
    /// The relay at this address owns the room.
    #[cfg_attr(not(feature = "redis"), expect(dead_code))]
    Elsewhere(SocketAddr),
}

/// What a store adds when several relays share it: a lease, and the directory.
pub trait SharedStore {
    /// Extends this relay's lease, and gives the machines of all relays that have one.
    fn renew(&mut self) -> Result<Vec<IpAddr>>;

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
