//! What a room keeps of a web game's match, apart from the updates themselves.

use serde::{Deserialize, Serialize};

use crate::games::{Seat, Standings};
use crate::room::wire::member::MemberId;
use crate::room::wire::web::Notes;

/// Each load of a page is a writer. Only a member's latest few can still repeat an update.
const WRITERS_PER_MEMBER: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct WebState {
    /// The serial of the newest update.
    pub last: u32,
    pub bytes: u32,
    /// Each writer with its member and its count of updates, oldest first.
    writers: Vec<(MemberId, u32, u32)>,
    pub notes: Notes,
    pub reports: Vec<(Seat, Standings)>,
    /// The shared screen that runs a couch game.
    pub screen: Option<MemberId>,
    /// Who has each of a couch game's controllers.
    pub holders: Vec<Option<MemberId>>,
}

impl WebState {
    pub fn count_of(&self, member: MemberId, writer: u32) -> u32 {
        let known = self.writers.iter().find(|each| (each.0, each.1) == (member, writer));
        known.map_or(0, |each| each.2)
    }

    pub(super) fn append(&mut self, member: MemberId, writer: u32, count: u32, updates: &[String]) {
        self.last += updates.len() as u32;
        self.bytes += bytes_of(updates);
        self.writers.retain(|each| (each.0, each.1) != (member, writer));
        self.writers.push((member, writer, count));
        let own = self.writers.iter().filter(|each| each.0 == member).count();
        let surplus = own.saturating_sub(WRITERS_PER_MEMBER);
        self.writers.extract_if(.., |each| each.0 == member).take(surplus).for_each(drop);
    }

    pub(super) fn forget(&mut self, member: MemberId) {
        self.writers.retain(|each| each.0 != member);
    }
}

/// Counts the line's end too, so that an empty update is not free.
pub fn bytes_of(updates: &[String]) -> u32 {
    updates.iter().map(|update| update.len() as u32 + 1).sum()
}
