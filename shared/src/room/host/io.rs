//! All that goes into a [`Switchboard`](super::Switchboard), and all that comes out.

use std::net::SocketAddr;
use std::time::Duration;

use super::turn_timer::BotRequestId;
use super::watch::Call;
use crate::games::BotRequest;
use crate::physical::Transmit;
use crate::room::state::Record;
use crate::room::wire::code::RoomCode;

/// What a driver tells a [`Switchboard`](super::Switchboard).
pub enum Input<'a> {
    /// A datagram has come from this address. It may be anything at all.
    Datagram(SocketAddr, &'a [u8]),
    /// Time has passed. A time-out that comes early is harmless.
    Timeout,
    /// It is so long after 1970. Slow games go by this, so tell it before the first room, and then now and again.
    Date(Duration),
    /// This call never returned, in the process that came before. Its match is ended without another.
    Runaway(Call),
    /// The host is about to stop by a player's choice, which must not give them their turn's time back.
    SaveClocks,
    /// The answer to an [`Output::Load`].
    Loaded(RoomCode, Loaded),
    /// The answer to an [`Output::Store`]: the record is where power loss cannot reach it.
    Stored(&'a Record),
    /// The store has failed, or works again. Every guest is told, and no clock or deadline runs in between.
    StoreDown(bool),
    /// The answer to an [`Output::Think`]: the computer's move if it found one, or else the message of its panic.
    Thought(BotRequestId, Result<Option<String>, String>),
    /// The operator closes this room for good. An [`Output::Closed`] follows.
    Close(RoomCode),
    /// Other hosts may have the rooms now. They are forgotten, and no earlier load or record will be answered.
    LeaseLost,
    /// Say goodbye on every link, so that guests call again at once and do not wait for a time-out.
    HangUp,
}

/// What a store has of a room.
#[derive(Debug, PartialEq)]
pub enum Loaded {
    /// Its records in order, from its last checkpoint or earlier. There are none if there is no such room.
    Records(Vec<Record>),
    /// Its records cannot be read, and trying again would not help.
    Damaged,
    /// Another host has the room. That one has no address while it is away.
    Elsewhere(Option<SocketAddr>),
}

/// What a [`Switchboard`](super::Switchboard) asks of its driver.
pub enum Output {
    /// Send this datagram.
    Transmit(Transmit),
    /// Answer with [`Input::Loaded`]. A new room's code is asked for too, lest it be taken.
    Load(RoomCode),
    /// Store this record, and answer with [`Input::Stored`]. Guests hear of nothing that depends on it before that.
    Store(Record),
    /// [Solve](BotRequest::solve) this request, on another thread if there is one, and answer with [`Input::Thought`].
    Think(BotRequestId, BotRequest),
    /// A guest says that its copy of the game with this id has parted from the host's.
    Desync(String),
    /// A room is in use, and its time to expire begins only after so long, as when a slow game's move is not yet due.
    InUse(RoomCode, Duration),
    /// A caller was hung up on because its room is [elsewhere](Loaded::Elsewhere), and will call again.
    Redirect {
        /// The address that the peer called from.
        caller: SocketAddr,
        /// The room that the peer asked for.
        room: RoomCode,
        /// Where to forward its next call, unless that host is away.
        host: Option<SocketAddr>,
    },
    /// The answer to an [`Input::Close`]. It is true once the closing is stored, and false if there is no such room here.
    Closed(RoomCode, bool),
    /// A room's records do not make a room, and its callers have been told so.
    Damaged,
    /// A game has panicked, and its match is ended. This line names the game, and holds what the players typed.
    Fault(String),
}
