//! Who is in touch with a room, and since when. None of it is recorded.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::Time;
use crate::room::wire::member::MemberId;

/// A player whose link has just died is given this long to call again, as after a reload or a restart.
pub const RETURN: Duration = Duration::from_secs(10);
/// This outlasts four lost reports, or the change from a dead data channel to the WebSocket.
const REPORT_LASTS: Duration = Duration::from_millis(1600);

#[derive(Clone, Copy)]
enum Since {
    Here(Time),
    Away(Time),
}

pub struct Presence {
    members: BTreeMap<MemberId, Since>,
    /// For the members whose guests report, until when the last report says that they are looking.
    looking_until: BTreeMap<MemberId, Time>,
    /// Absence counts from here at the earliest, so a host's downtime is charged to nobody.
    loaded: Time,
}

/// Someone who asks to become a member.
pub struct Newcomer {
    pub name: String,
    pub token_hash: String,
    pub is_screen: bool,
}

impl Presence {
    pub fn new(now: Time) -> Self {
        Self { members: BTreeMap::new(), looking_until: BTreeMap::new(), loaded: now }
    }

    /// A member whose guest does not report is taken to be looking whenever they are here.
    pub fn arrive(&mut self, now: Time, member: MemberId, reports: bool) {
        self.members.insert(member, Since::Here(now));
        self.looking_until.remove(&member);
        self.looking_until.extend(reports.then_some((member, Time::default())));
    }

    pub fn note_report(&mut self, now: Time, member: MemberId) {
        self.looking_until.entry(member).and_modify(|until| *until = now + REPORT_LASTS);
    }

    pub fn is_looking(&self, now: Time, member: MemberId) -> bool {
        self.has(member) && self.looking_until.get(&member).is_none_or(|&until| now < until)
    }

    pub fn depart(&mut self, now: Time, member: MemberId) {
        self.members.insert(member, Since::Away(now));
    }

    pub fn forget(&mut self, member: MemberId) {
        self.members.remove(&member);
        self.looking_until.remove(&member);
    }

    pub fn has(&self, member: MemberId) -> bool {
        self.here_since(member).is_some()
    }

    pub fn here_since(&self, member: MemberId) -> Option<Time> {
        if let Since::Here(time) = self.members.get(&member)? { Some(*time) } else { None }
    }

    pub fn away_since(&self, member: MemberId) -> Option<Time> {
        match self.members.get(&member) {
            Some(Since::Here(_)) => None,
            Some(Since::Away(time)) => Some(*time),
            None => Some(self.loaded),
        }
    }
}

impl Newcomer {
    /// The id follows from the token, so an `admit` that is repeated after a restart lets nobody else in.
    pub fn knock(&self) -> u32 {
        u32::from_str_radix(&self.token_hash[..7], 16).expect("a token's hash is hex")
    }
}
