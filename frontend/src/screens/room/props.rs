//! What the table is drawn from, and the facts that several of its files work out from that.

use std::sync::Arc;
use std::time::Duration;

use stringphone_shared::Time;
use stringphone_shared::games::Seat;
use stringphone_shared::room::{
    ChatLine, Command, Connection, MemberId, Page, PastMatch, Snapshot, Status, Token,
};
use yew::prelude::*;

use crate::games::{Catalogue, Deadline};
use crate::parts::name::{list, name};
use crate::session::{Action, Facts, Feed};

#[derive(PartialEq, Properties)]
pub struct TableProps {
    pub catalogue: Catalogue,
    pub room: Arc<Snapshot>,
    /// The room's clocks and countdowns were true at this time.
    #[prop_or_default]
    pub as_of: Time,
    /// The commands that await their verdicts.
    #[prop_or_default]
    pub pending: Vec<Command>,
    #[prop_or_default]
    pub past: Vec<PastMatch>,
    #[prop_or_default]
    pub page: Option<Arc<Page>>,
    #[prop_or_default]
    pub facts: Facts,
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
    /// The games whose code is on its way.
    #[prop_or_default]
    pub missing: Vec<&'static str>,
    #[prop_or_default]
    pub has_download_failed: bool,
    pub act: Callback<Action>,
    pub start_over: Callback<()>,
    pub go_home: Callback<()>,
}

impl TableProps {
    /// The host says what may be done. The page works none of it out.
    pub(super) fn allows(&self, command: &Command) -> bool {
        self.room.allows(command) || self.facts.device_actions.contains(&command.action())
    }

    fn allows_proposal(&self) -> bool {
        self.allows(&Command::Propose {
            game: String::new(),
            seats: None,
            clock: None,
            options: Default::default(),
        })
    }

    /// Names the sheet that sets the next match up, if that has anything to offer.
    pub(super) fn set_up_title(&self) -> Option<&'static str> {
        let entry = self.catalogue.entry(&self.room.current.game);
        match entry.map(|entry| (entry.info.has_turns, entry.info.options.is_empty())) {
            _ if !self.allows_proposal() => None,
            _ if self.is_online() && self.catalogue.entries.len() > 1 => Some("Game and clock"),
            Some((true, true)) => Some("Clock"),
            Some((true, false)) => Some("Clock and options"),
            Some((false, false)) => Some("Options"),
            _ => None,
        }
    }

    /// A replay needs the game's rules, which a plain board does not have.
    pub(super) fn can_replay(&self, game: &str) -> bool {
        self.catalogue.entry(game).is_some_and(|entry| !entry.is_plain())
    }

    /// Says whether news of the room is arriving.
    pub(super) fn is_in_touch(&self) -> bool {
        matches!(self.connection, None | Some(Connection::Online { .. }))
    }

    /// Gives a member's name, or "You" for the one whose screen this is.
    pub(super) fn who(&self, id: MemberId) -> Html {
        match id == self.room.you && !self.is_pass_and_play() {
            true => "You".into(),
            false => name(self.room.member(id).map_or("Someone", |member| &member.name)),
        }
    }

    /// Lists members as in "Ana and you".
    pub(super) fn who_all(&self, ids: &[MemberId]) -> Html {
        let word = |(index, &id)| match index > 0 && id == self.room.you && !self.is_pass_and_play()
        {
            true => "you".into(),
            false => self.who(id),
        };
        list(ids.iter().enumerate().map(word).collect())
    }

    pub(super) fn who_sits(&self, seat: Seat) -> Html {
        self.room.player(seat).map(|member| self.who(member.id)).unwrap_or_default()
    }

    pub(super) fn title_of(&self, game: &str) -> &'static str {
        self.catalogue.entry(game).map_or("Game", |entry| entry.info.title)
    }

    pub(super) fn is_online(&self) -> bool {
        self.connection.is_some()
    }

    /// Says whether several people play on this one screen.
    pub(super) fn is_pass_and_play(&self) -> bool {
        !self.is_online()
            && self.room.members.iter().filter(|member| member.computer.is_none()).count() > 1
    }

    /// Says whether this screen's player is in the middle of a match against a person.
    pub(super) fn is_playing_people(&self) -> bool {
        let people = self.room.players().filter(|(_, member)| member.computer.is_none()).count();
        self.room.current.status == Status::Playing
            && self.room.current.seat.is_some()
            && people > 1
    }

    pub(super) fn is_web(&self) -> bool {
        self.catalogue.info(&self.room.current.game).is_some_and(|info| info.is_web)
    }

    /// Says whether a round of a tick game is running.
    pub(super) fn is_ticking(&self) -> bool {
        self.room.current.status == Status::Playing && self.room.current.position.tick.is_some()
    }

    /// A game that this page does not know is taken to have secrets.
    pub(super) fn has_secrets(&self) -> bool {
        self.catalogue.info(&self.room.current.game).is_none_or(|info| info.has_secrets)
    }

    pub(super) fn title(&self) -> &'static str {
        self.title_of(&self.room.current.game)
    }

    pub(super) fn deadline(&self) -> Option<Deadline> {
        // The host may give the time again after an outage, so nothing must count down meanwhile.
        let left = self.room.current.phase_ends_in.filter(|_| self.is_in_touch())?;
        Some(Deadline(self.as_of + Duration::from_millis(left.into())))
    }

    /// Counts the people who are here, and could play.
    pub(super) fn people(&self) -> usize {
        self.room
            .members
            .iter()
            .filter(|member| member.present && member.computer.is_none() && !member.screen)
            .count()
    }

    /// Counts the moves that have been made in this match.
    pub(super) fn ply(&self) -> usize {
        self.room.current.position.moves.len()
    }
}
