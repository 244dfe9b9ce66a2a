//! Who has a link to a room now, and how long the others have been away.

use crate::link::Peer;
use crate::room::MemberId;
use crate::{Allowance, Time};

/// A member's link.
pub(super) struct Attendee {
    pub peer: Peer,
    pub member: MemberId,
    /// The games that it follows with its own rules. In any other it is thin.
    pub rules: Vec<&'static str>,
    pub pointer: Option<String>,
    pub messages: Allowance,
    pub chat: Allowance,
    /// For answers that are not verdicts: snapshots on request, and refusals of unreliable messages.
    pub favours: Allowance,
}

pub(super) struct Audience {
    pub attendees: Vec<Attendee>,
    left: Vec<(MemberId, Time)>,
    /// Absence counts from here at the earliest, so a relay's downtime is held against nobody.
    opened: Time,
}

impl Audience {
    pub fn new(now: Time) -> Self {
        Self { attendees: Vec::new(), left: Vec::new(), opened: now }
    }

    pub fn at(&mut self, peer: Peer) -> Option<&mut Attendee> {
        self.attendees.iter_mut().find(|attendee| attendee.peer == peer)
    }

    pub fn find(&self, member: MemberId) -> Option<&Attendee> {
        self.attendees.iter().find(|attendee| attendee.member == member)
    }

    pub fn has(&self, member: MemberId) -> bool {
        self.find(member).is_some()
    }

    pub fn admit(&mut self, peer: Peer, member: MemberId, rules: Vec<&'static str>) {
        let (messages, chat, favours) = Default::default();
        self.attendees.push(Attendee {
            peer,
            member,
            rules,
            pointer: None,
            messages,
            chat,
            favours,
        });
    }

    /// Takes a member's link away, and gives it.
    pub fn dismiss(&mut self, now: Time, member: MemberId) -> Option<Peer> {
        let index = self.attendees.iter().position(|attendee| attendee.member == member)?;
        self.forget(member);
        self.left.push((member, now));
        Some(self.attendees.remove(index).peer)
    }

    pub fn forget(&mut self, member: MemberId) {
        self.left.retain(|(other, _)| *other != member);
    }

    pub fn away_since(&self, member: MemberId) -> Option<Time> {
        let left = self.left.iter().find(|(other, _)| *other == member);
        (!self.has(member)).then(|| left.map_or(self.opened, |(_, time)| *time))
    }

    pub fn empty_since(&self) -> Option<Time> {
        self.attendees.is_empty().then(|| self.left.last().map_or(self.opened, |(_, time)| *time))
    }
}
