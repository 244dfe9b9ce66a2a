//! One member's link into a room: what it understands, what it was told, and how fast it may send.

use std::time::Duration;

use super::news::{Cleared, Scene, Told, Update};
use super::outbox::Outbox;
use super::web_link::WebLink;
use crate::games::Game;
use crate::link::Peer;
use crate::room::policy::ActionsInPlay;
use crate::room::wire::code::Token;
use crate::room::wire::command::Command;
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::messages::{Entry, PATCHES, Request, TEXT, ToHost};
use crate::{Allowance, Time};

const CHAT_INTERVAL: Duration = Duration::from_millis(500);
const CHAT_BURST: u32 = 20;
const WEB_INTERVAL: Duration = Duration::from_millis(4);
const WEB_BURST: u32 = 500;
const EXTRA_REPLY_INTERVAL: Duration = Duration::from_millis(250);
const EXTRA_REPLY_BURST: u32 = 4;

pub struct Attendee {
    pub peer: Peer,
    pub member: MemberId,
    /// The token that its welcome will hold, until that has been sent.
    pub unwelcomed: Option<Token>,
    /// In a quick match, the message by which the attendee came in, so that it can be moved to another room.
    pub entry: Option<Box<Entry>>,
    pub pointer: Option<String>,
    pub reactions: Allowance,
    pub web: Option<Box<WebLink>>,
    /// The games whose rules it has.
    rules: Vec<&'static str>,
    reads_text: bool,
    reads_patches: bool,
    /// What the next patch is measured against. An attendee that reads no patches has none.
    told: Option<Told>,
    /// What it was last told that it may do.
    actions: ActionsInPlay,
    messages: Allowance,
    web_messages: Allowance,
    chat: Allowance,
    extra_replies: Allowance,
}

impl Attendee {
    pub fn new(
        peer: Peer,
        member: MemberId,
        token: Token,
        entry: &Entry,
        games: &[Game],
        is_quick: bool,
    ) -> Self {
        let has_feature = |wanted| entry.features.iter().any(|feature| feature == wanted);
        Self {
            peer,
            member,
            entry: is_quick
                .then(|| Box::new(Entry { token: Some(token.clone()), ..entry.clone() })),
            unwelcomed: Some(token),
            pointer: None,
            reactions: Allowance::default(),
            web: None,
            rules: ids_of(games, &entry.rules),
            reads_text: has_feature(TEXT),
            reads_patches: has_feature(PATCHES),
            told: None,
            actions: ActionsInPlay::default(),
            messages: Allowance::default(),
            web_messages: Allowance::default(),
            chat: Allowance::default(),
            extra_replies: Allowance::default(),
        }
    }

    pub fn set_rules(&mut self, games: &[Game], names: &[String]) {
        self.rules = ids_of(games, names);
    }

    /// Counts a message against `rate` a second, and against the lower rate for chat.
    pub fn count(&mut self, now: Time, message: &ToHost, rate: u32) -> Result<(), Denial> {
        if let ToHost::Web(_) = message {
            let is_allowed = self.web_messages.spend(now, WEB_INTERVAL, WEB_BURST);
            return is_allowed.then_some(()).ok_or(Denial::Flood);
        }
        if !self.messages.spend(now, Duration::from_secs(1) / rate, 2 * rate) {
            return Err(Denial::TooManyMessages);
        }
        let is_chat = matches!(
            message,
            ToHost::Request(Request { command: Command::Say { .. } | Command::Rename { .. }, .. })
        );
        (!is_chat || self.chat.spend(now, CHAT_INTERVAL, CHAT_BURST))
            .then_some(())
            .ok_or(Denial::TooManyLines)
    }

    /// Counts an answer that is no verdict: a snapshot, a history, or the refusal of an unreliable message.
    pub fn may_be_answered(&mut self, now: Time) -> bool {
        self.extra_replies.spend(now, EXTRA_REPLY_INTERVAL, EXTRA_REPLY_BURST)
    }

    /// Whether the host must draw the game for it.
    pub fn needs_text(&self, scene: &Scene) -> bool {
        self.reads_text && !self.has_rules(scene)
    }

    /// Sends the whole room, whatever the attendee has been told before.
    pub fn send_snapshot(&mut self, scene: &Scene, outbox: &mut Outbox) {
        self.told = None;
        self.send_update(&mut Update::of(scene), outbox);
    }

    pub fn send_update(&mut self, update: &mut Update, outbox: &mut Outbox) {
        let as_text = self.needs_text(update.scene);
        self.actions = ActionsInPlay::of(&update.scene.situation, self.member);
        let message = match self.reads_patches {
            true => update.patch(self.member, as_text, &mut self.told),
            false => Some(update.snapshot(self.member, as_text)),
        };
        message.into_iter().for_each(|message| outbox.send(self.peer, message));
    }

    pub fn send_last_move(&mut self, update: &mut Update, outbox: &mut Outbox) {
        match self.last_move(update.scene) {
            Some(moved) => {
                self.told.iter_mut().for_each(Told::note_move);
                outbox.send(self.peer, moved);
            }
            None => self.send_update(update, outbox),
        }
    }

    pub fn has_rules(&self, scene: &Scene) -> bool {
        self.rules.contains(&&*scene.situation.table().setup.game)
    }

    /// Gives `None` if the move alone would not bring the attendee up to date.
    fn last_move(&mut self, scene: &Scene) -> Option<Cleared> {
        self.has_rules(scene).then_some(())?;
        let moved = scene.last_move(None)?;
        let actions = ActionsInPlay::of(&scene.situation, self.member);
        match std::mem::replace(&mut self.actions, actions) == actions {
            true => Some(moved),
            // An opener's list of actions grows with the room, and a patch holds only what has changed.
            false if self.reads_patches => None,
            false => scene.last_move(Some(self.member)),
        }
    }
}

/// Leaves out the rules that the host lacks, or has in another version.
fn ids_of(games: &[Game], names: &[String]) -> Vec<&'static str> {
    games
        .iter()
        .filter(|game| names.contains(&game.rules_name()))
        .map(|game| game.info.id)
        .collect()
}
