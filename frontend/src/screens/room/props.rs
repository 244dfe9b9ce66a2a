//! What the table is drawn from, and the facts that several of its files work out from that.

use std::sync::Arc;

use stringphone_shared::games::Game;
use stringphone_shared::room::{ChatLine, Connection, Snapshot, Status, Token};
use yew::prelude::*;

use crate::games::Catalogue;
use crate::session::{Action, Feed};

#[derive(PartialEq, Properties)]
pub struct TableProps {
    pub catalogue: Catalogue,
    pub room: Arc<Snapshot>,
    /// There is no connection when everyone plays on this device.
    pub connection: Option<Connection>,
    pub chat: Vec<ChatLine>,
    pub pointers: Vec<Option<String>>,
    pub toast: Option<AttrValue>,
    #[prop_or_default]
    pub token: Option<Token>,
    #[prop_or_default]
    pub feed: Feed,
    #[prop_or_default]
    pub paused: bool,
    pub act: Callback<Action>,
    pub start_over: Callback<()>,
    pub go_home: Callback<()>,
}

impl TableProps {
    pub(super) fn is_online(&self) -> bool {
        self.connection.is_some()
    }

    /// Says whether several people play on this one screen.
    pub(super) fn is_shared_screen(&self) -> bool {
        !self.is_online()
            && self.room.members.iter().filter(|member| member.computer.is_none()).count() > 1
    }

    /// Says whether a round of a tick game is running.
    pub(super) fn is_ticking(&self) -> bool {
        self.room.current.status == Status::Playing && self.room.current.position.tick.is_some()
    }

    /// A game that this page does not know is taken to have secrets.
    pub(super) fn has_secrets(&self) -> bool {
        Game::find(self.catalogue.games, &self.room.current.game).is_none_or(Game::has_secrets)
    }

    pub(super) fn title(&self) -> &'static str {
        self.catalogue.view(&self.room.current.game).map_or("Game", |view| view.title)
    }

    /// Counts the moves that have been made in this match.
    pub(super) fn ply(&self) -> usize {
        self.room.current.position.moves.len()
    }
}
