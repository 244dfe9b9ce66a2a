//! The links into one room, and which of them are sent what news.

use std::time::Duration;

use super::attendee::Attendee;
use super::log::Log;
use super::news::{News, Scene, Update, Waits};
use super::outbox::{Outbox, Recipients};
use crate::link::{Delivery, Peer};
use crate::room::wire::command::MAX_POINTER;
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::messages::REACTIONS;
use crate::room::wire::web::{Cast, PadState};
use crate::{Allowance, Time};

/// Comings, goings and new names are announced at most this often, so that a class arriving at
/// once does not draw a message for everyone from everyone.
const ROSTER_INTERVAL: Duration = Duration::from_millis(200);
/// A member may react this often, and a whole room ten times as often. Further reactions are dropped.
const REACTION_INTERVAL: Duration = Duration::from_secs(1);
const REACTION_BURST: u32 = 5;
/// A room passes on so many datagrams of casts a second, and drops further ones.
const CAST_RATE: u32 = 10_000;

#[derive(Default)]
pub struct Audience {
    pub attendees: Vec<Attendee>,
    roster_has_changed: bool,
    last_broadcast: Option<Time>,
    /// What the last snapshots that went to all said of waits.
    told: Waits,
    reactions: Allowance,
    casts: Allowance,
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

    /// Sends the news. A member who has just come is first welcomed, and gets a snapshot even if the others' news is put off.
    pub fn tell(&mut self, now: Time, news: News, scene: &Scene, outbox: &mut Outbox) {
        let welcome = |newest: &mut Attendee| {
            let token = newest.unwelcomed.take()?;
            outbox.send(newest.peer, scene.welcome(newest.member, token));
            Some(())
        };
        let has_newcomer = self.attendees.last_mut().and_then(welcome).is_some();
        let is_up_to_date = self.broadcast(now, news, scene, outbox);
        if let Some(newest) = self.attendees.last_mut().filter(|_| has_newcomer && !is_up_to_date) {
            newest.send_snapshot(scene, outbox);
        }
    }

    /// Says whether everyone is now up to date.
    fn broadcast(&mut self, now: Time, news: News, scene: &Scene, outbox: &mut Outbox) -> bool {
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
                let viewers = self.attendees.iter().map(|each| (each.member, each.peer));
                if let Some((line, hearers)) = scene.last_line(viewers) {
                    outbox.send_all(hearers, line);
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
        scene: &Scene,
        outbox: &mut Outbox,
    ) -> Result<(), Denial> {
        REACTIONS.contains(&what.as_str()).then_some(()).ok_or(Denial::UnknownReaction)?;
        let from = self.at(peer).and_then(|sender| {
            sender.reactions.spend(now, REACTION_INTERVAL, REACTION_BURST).then_some(sender.member)
        });
        if let Some(from) =
            from.filter(|_| self.reactions.spend(now, REACTION_INTERVAL / 10, 4 * REACTION_BURST))
        {
            outbox
                .send_all(self.attendees.iter().map(|each| each.peer), scene.reaction(from, what));
        }
        Ok(())
    }

    /// Notes where a player points, and shows all the players' pointers to everyone else.
    pub fn point(&mut self, peer: Peer, at: String, scene: &Scene, outbox: &mut Outbox) {
        let players = &scene.situation.table().players;
        let is_allowed =
            |each: &&mut Attendee| players.contains(&each.member) && at.len() <= MAX_POINTER;
        let Some(player) = self.at(peer).filter(is_allowed) else { return };
        player.pointer = Some(at);
        let at: Vec<_> = players.iter().map(|&player| self.find(player)?.pointer.clone()).collect();
        for other in self.attendees.iter().filter(|other| other.peer != peer) {
            scene
                .pointers(&at)
                .into_iter()
                .for_each(|pointers| outbox.send_latest(other.peer, pointers));
        }
    }

    /// Passes a part of a cast on to the others who have the game.
    pub fn cast(
        &mut self,
        now: Time,
        from: MemberId,
        cast: Cast,
        scene: &Scene,
        outbox: &mut Outbox,
    ) {
        let hearers =
            self.attendees.iter().filter(|each| each.member != from && each.has_rules(scene));
        let peers: Vec<_> = hearers.map(|each| each.peer).collect();
        let cost = peers.len().clamp(1, CAST_RATE as usize) as u32;
        if self.casts.spend(now, Duration::from_secs(1) * cost / CAST_RATE, CAST_RATE / cost)
            && let Some(message) = scene.cast(from, cast)
        {
            outbox.send_unreliable(Recipients::Many(peers), Delivery::Unordered, message);
        }
    }

    pub fn pass_pad(&self, from: MemberId, state: PadState, scene: &Scene, outbox: &mut Outbox) {
        if let Some((screen, message)) = scene.pad(from, state)
            && let Some(screen) = self.find(screen)
        {
            outbox.send_unreliable(Recipients::One(screen.peer), Delivery::Unordered, message);
        }
    }

    pub fn answer_reads(&mut self, log: &Log, scene: &Scene, outbox: &mut Outbox) {
        let number = scene.situation.table().number;
        for Attendee { peer, web, .. } in &mut self.attendees {
            if let Some(stretch) = web.as_mut().and_then(|web| web.poll_answer(number, log)) {
                outbox.send(*peer, scene.log(stretch));
            }
        }
    }

    pub fn send_ticks(&mut self, scene: &Scene, outbox: &mut Outbox) {
        let Some(round) = scene.play.round().filter(|round| !round.is_hurried()) else { return };
        let update = &mut Update::of(scene);
        for attendee in &mut self.attendees {
            match attendee.needs_text(scene) {
                true if round.is_frame() => attendee.send_update(update, outbox),
                false if let Some(ticks) = scene.ticks(attendee.member) => {
                    outbox.send_latest(attendee.peer, ticks)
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
