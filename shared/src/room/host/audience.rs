//! The links into one room, and how each is kept up to date.

use std::time::Duration;

use super::news::{News, Scene, Waits};
use super::outbox::Outbox;
use super::update::{Told, Update};
use crate::games::Game;
use crate::link::Peer;
use crate::room::policy::ActionsInPlay;
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::messages::{CLOCKS, Entry, Moved, PATCHES, REACTIONS, TEXT, ToGuest};
use crate::room::wire::snapshot::Snapshot;
use crate::{Allowance, Time};

/// Comings, goings and new names are announced at most this often, so that a class arriving at
/// once does not draw a message for everyone from everyone.
const ROSTER_INTERVAL: Duration = Duration::from_millis(200);
/// A member may react this often, and a whole room ten times as often. Further reactions are dropped.
const REACTION_INTERVAL: Duration = Duration::from_secs(1);
const REACTION_BURST: u32 = 5;

/// A member's link.
pub struct Attendee {
    pub peer: Peer,
    pub member: MemberId,
    /// The games whose rules it has.
    pub rules: Vec<&'static str>,
    pub reads_text: bool,
    pub reads_clocks: bool,
    reads_patches: bool,
    /// It is kept only if the attendee reads patches, from its first snapshot on.
    told: Option<Told>,
    /// In a quick match, how it came in, so that it can be moved to another room.
    pub entry: Option<Box<Entry>>,
    pointer: Option<String>,
    pub messages: Allowance,
    pub chat: Allowance,
    /// For answers that are not verdicts: snapshots, histories, and refusals of unreliable messages.
    pub extra_replies: Allowance,
    reactions: Allowance,
    /// What it was last told that it may do.
    actions: ActionsInPlay,
}

#[derive(Default)]
pub struct Audience {
    pub attendees: Vec<Attendee>,
    roster_has_changed: bool,
    last_broadcast: Option<Time>,
    /// What the last snapshots that went to all said of waits.
    told: Waits,
    reactions: Allowance,
}

impl Audience {
    pub fn at(&mut self, peer: Peer) -> Option<&mut Attendee> {
        self.attendees.iter_mut().find(|attendee| attendee.peer == peer)
    }

    pub fn find(&self, member: MemberId) -> Option<&Attendee> {
        self.attendees.iter().find(|attendee| attendee.member == member)
    }

    /// Takes a member's link away, and gives it.
    pub fn dismiss(&mut self, member: MemberId) -> Option<Attendee> {
        let index = self.attendees.iter().position(|attendee| attendee.member == member)?;
        Some(self.attendees.remove(index))
    }

    /// Sends the news, and says whether everyone is now up to date.
    pub fn tell(&mut self, now: Time, news: News, scene: &Scene, outbox: &mut Outbox) -> bool {
        let update = &mut Update::of(scene);
        self.roster_has_changed |= news == News::Roster;
        match news {
            News::Nothing | News::Roster => {
                self.roster_has_changed |= self.told != scene.waits();
                if self.roster_due().is_none_or(|due| due > now) {
                    return false;
                }
            }
            News::LastLine => {
                let readers =
                    self.attendees.iter().filter(|each| !scene.chat(each.member).is_empty());
                if let Some(line) = scene.situation.room.chat.last() {
                    outbox.send_all(readers.map(|each| each.peer), ToGuest::Said(line.clone()));
                }
                return false;
            }
            News::LastMove if self.told == Waits::default() && scene.waits() == self.told => {
                self.attendees.iter_mut().for_each(|each| each.send_last_move(update, outbox));
                return false;
            }
            News::LastMove | News::Everything => {}
        }
        (self.roster_has_changed, self.last_broadcast) = (false, Some(now));
        self.told = scene.waits();
        self.attendees.iter_mut().for_each(|attendee| attendee.send_update(update, outbox));
        true
    }

    pub fn react(
        &mut self,
        now: Time,
        peer: Peer,
        what: String,
        outbox: &mut Outbox,
    ) -> Result<(), Denial> {
        REACTIONS.contains(&what.as_str()).then_some(()).ok_or(Denial::UnknownReaction)?;
        let from = self.at(peer).and_then(|sender| {
            sender.reactions.spend(now, REACTION_INTERVAL, REACTION_BURST).then_some(sender.member)
        });
        if let Some(from) =
            from.filter(|_| self.reactions.spend(now, REACTION_INTERVAL / 10, 4 * REACTION_BURST))
        {
            outbox.send_all(
                self.attendees.iter().map(|each| each.peer),
                ToGuest::Reacted { from, what },
            );
        }
        Ok(())
    }

    /// Notes where a player points, and shows all the players' pointers to everyone else.
    pub fn point(&mut self, peer: Peer, at: String, players: &[MemberId], outbox: &mut Outbox) {
        let Some(player) = self.at(peer).filter(|attendee| players.contains(&attendee.member))
        else {
            return;
        };
        player.pointer = Some(at);
        let at: Vec<_> = players.iter().map(|&player| self.find(player)?.pointer.clone()).collect();
        for other in self.attendees.iter().filter(|other| other.peer != peer) {
            outbox.send_latest(other.peer, ToGuest::Pointers { at: at.clone() });
        }
    }

    pub fn send_ticks(&mut self, scene: &Scene, outbox: &mut Outbox) {
        let Some(round) = scene.play.round().filter(|round| !round.is_hurried()) else { return };
        let (table, update) = (scene.situation.table(), &mut Update::of(scene));
        for attendee in &mut self.attendees {
            match attendee.needs_text(&table.setup.game) {
                true if round.is_frame() => attendee.send_update(update, outbox),
                false if round.is_told() => {
                    let news = round.news_for(table.seat_of(attendee.member));
                    outbox.send_latest(attendee.peer, ToGuest::Ticks(news));
                }
                _ => {}
            }
        }
    }

    /// When the changes to the roster are announced. A time that has passed means at once.
    pub fn roster_due(&self) -> Option<Time> {
        self.roster_has_changed
            .then(|| self.last_broadcast.map_or(Time::default(), |last| last + ROSTER_INTERVAL))
    }
}

impl Attendee {
    /// `seeker` is the entry with which it could seek another quick match.
    pub fn new(
        peer: Peer,
        member: MemberId,
        games: &[Game],
        entry: &Entry,
        seeker: Option<Box<Entry>>,
    ) -> Self {
        let known = games.iter().filter(|game| entry.rules.contains(&game.rules_name()));
        let has_feature = |wanted| entry.features.iter().any(|feature| feature == wanted);
        Self {
            peer,
            member,
            rules: known.map(|game| game.id).collect(),
            reads_text: has_feature(TEXT),
            reads_clocks: has_feature(CLOCKS),
            reads_patches: has_feature(PATCHES),
            told: None,
            entry: seeker,
            pointer: None,
            actions: ActionsInPlay::default(),
            messages: Allowance::default(),
            chat: Allowance::default(),
            extra_replies: Allowance::default(),
            reactions: Allowance::default(),
        }
    }

    fn needs_text(&self, game: &str) -> bool {
        self.reads_text && !self.rules.contains(&game)
    }

    /// Sends the whole room, whatever the attendee has been told before.
    pub fn send_snapshot(&mut self, scene: &Scene, outbox: &mut Outbox) {
        self.told = None;
        self.send_update(&mut Update::of(scene), outbox);
    }

    fn send_update(&mut self, update: &mut Update, outbox: &mut Outbox) {
        let own = self.own_part(update.scene);
        self.actions = ActionsInPlay::of(&update.scene.situation, self.member);
        let new = self.reads_patches.then(|| update.told(&own));
        let message = match self.told.as_ref().zip(new.as_ref()) {
            Some((old, new)) => update.patch(old, new),
            None => Some(update.snapshot(own)),
        };
        self.told = new;
        message.into_iter().for_each(|message| outbox.send(self.peer, message));
    }

    fn own_part(&self, scene: &Scene) -> Snapshot {
        let mut own = scene.own_part(self.member);
        if self.needs_text(&own.current.game) {
            own.current.position.text = scene.draw(&own.current.position.view);
        }
        own
    }

    fn send_last_move(&mut self, update: &mut Update, outbox: &mut Outbox) {
        match self.last_move(update.scene) {
            Some(moved) => {
                self.told.iter_mut().for_each(Told::note_move);
                outbox.send(self.peer, ToGuest::Moved(moved));
            }
            None => self.send_update(update, outbox),
        }
    }

    /// Gives `None` if the move alone would not bring the attendee up to date.
    fn last_move(&mut self, scene: &Scene) -> Option<Moved> {
        let setup = &scene.situation.table().setup;
        let can_follow = self.rules.contains(&&*setup.game)
            && scene.situation.game().is_some_and(|game| !game.has_secrets())
            && (self.reads_clocks || setup.clock.is_none());
        let moved = can_follow.then(|| scene.last_move())??;
        let actions = ActionsInPlay::of(&scene.situation, self.member);
        match std::mem::replace(&mut self.actions, actions) == actions {
            true => Some(moved),
            // An opener's list of actions grows with the room, and a patch holds only what has changed.
            false if self.reads_patches => None,
            false => Some(Moved { actions: Some(scene.actions(self.member)), ..moved }),
        }
    }
}
