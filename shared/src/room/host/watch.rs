//! Rules that never return cannot be stopped from within their process. A driver can watch for them, start
//! afresh, and tell its new switchboard of the call that was to blame.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::turn_timer::BotRequestId;
use crate::games::BotRequest;
use crate::room::wire::code::RoomCode;

/// Work that runs a game's code.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call {
    /// The game's id.
    pub game: Cow<'static, str>,
    /// The room and the number of its match, unless the room is only being opened.
    pub place: Option<(RoomCode, u32)>,
}

/// Is told on the calling thread when each call begins and ends.
pub trait Watch: Send {
    /// A call begins.
    fn begin(&self, call: Call);
    /// It has returned.
    fn end(&self);
}

impl Call {
    /// The call that solves a computer's request.
    pub fn of_bot(id: BotRequestId, request: &BotRequest) -> Self {
        Self { game: request.game.clone().into(), place: Some((id.room, id.turn.number)) }
    }
}
