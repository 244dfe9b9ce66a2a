//! The newcomers who wait for the opener, and their links.

use crate::link::Peer;
use crate::room::policy::Newcomer;
use crate::room::wire::messages::Entry;

/// The two lists run side by side, since the policy sees only the first.
#[derive(Default)]
pub struct Door {
    newcomers: Vec<Newcomer>,
    links: Vec<(Peer, Entry)>,
}

impl Door {
    pub fn newcomers(&self) -> &[Newcomer] {
        &self.newcomers
    }

    pub fn has_link(&self, peer: Peer) -> bool {
        self.links.iter().any(|(other, _)| *other == peer)
    }

    /// `entry` is tried again once the newcomer has been let in.
    pub fn add(&mut self, newcomer: Newcomer, peer: Peer, entry: Entry) {
        self.newcomers.push(newcomer);
        self.links.push((peer, entry));
    }

    /// Takes the first who is wanted away from the door, and gives their link.
    pub fn take(&mut self, is_wanted: impl Fn(&Newcomer, Peer) -> bool) -> Option<(Peer, Entry)> {
        let mut waiting = self.newcomers.iter().zip(&self.links);
        let index = waiting.position(|(newcomer, (peer, _))| is_wanted(newcomer, *peer))?;
        self.newcomers.remove(index);
        Some(self.links.remove(index))
    }
}
