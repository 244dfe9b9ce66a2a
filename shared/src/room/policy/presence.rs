//! Who is in touch with a room, and since when. None of it is recorded.

use crate::Time;
use crate::room::wire::member::MemberId;

pub struct Presence {
    here: Vec<(MemberId, Time)>,
    gone: Vec<(MemberId, Time)>,
    /// Absence counts from here at the earliest, so a host's downtime is held against nobody.
    loaded: Time,
}

impl Presence {
    pub fn new(now: Time) -> Self {
        Self { here: Vec::new(), gone: Vec::new(), loaded: now }
    }

    pub fn arrive(&mut self, now: Time, member: MemberId) {
        self.forget(member);
        self.here.push((member, now));
    }

    pub fn depart(&mut self, now: Time, member: MemberId) {
        self.forget(member);
        self.gone.push((member, now));
    }

    pub fn forget(&mut self, member: MemberId) {
        self.here.retain(|(other, _)| *other != member);
        self.gone.retain(|(other, _)| *other != member);
    }

    pub fn has(&self, member: MemberId) -> bool {
        self.here_since(member).is_some()
    }

    pub fn here_since(&self, member: MemberId) -> Option<Time> {
        time_of(&self.here, member)
    }

    pub fn away_since(&self, member: MemberId) -> Option<Time> {
        (!self.has(member)).then(|| time_of(&self.gone, member).unwrap_or(self.loaded))
    }
}

fn time_of(times: &[(MemberId, Time)], member: MemberId) -> Option<Time> {
    times.iter().find(|(other, _)| *other == member).map(|(_, time)| *time)
}
