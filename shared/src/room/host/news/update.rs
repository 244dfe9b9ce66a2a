//! Brings viewers up to date, by a snapshot or by a patch to the one that they have.
//!
//! A snapshot has three parts. The roster is compared once for all viewers, the moves are compared
//! only by whether they are shown, and the rest is small.

use std::cell::OnceCell;
use std::sync::Arc;

use serde_json::{Value, json};

use super::cleared::Cleared;
use super::scene::{Roster, Scene};
use crate::room::wire::json::encode;
use crate::room::wire::member::MemberId;
use crate::room::wire::messages::ToGuest;
use crate::room::wire::patch;
use crate::room::wire::snapshot::Snapshot;

const MOVES: &str = "/match/position/moves";
const MOVERS: &str = "/match/position/movers";
/// If more moves than this have changed at once, the whole list is the shorter to send.
const MAX_CHANGED_MOVES: usize = 32;

/// What a viewer has been told. It is kept as JSON text, which is far smaller than the values.
pub struct Told {
    roster: Arc<[u8]>,
    own_part: Box<[u8]>,
    match_number: u32,
    shown_moves: Vec<bool>,
    movers: usize,
}

impl Told {
    /// A guest adds the move of a `moved` to its snapshot's list.
    pub fn note_move(&mut self) {
        self.shown_moves.push(true);
    }
}

/// One scene on its way to any number of viewers.
pub struct Update<'a> {
    pub scene: &'a Scene<'a>,
    roster: OnceCell<(Roster, Arc<[u8]>)>,
    /// The way to this roster from each earlier one that has been met.
    roster_patches: Vec<(Arc<[u8]>, Vec<Value>)>,
}

impl<'a> Update<'a> {
    pub fn of(scene: &'a Scene<'a>) -> Self {
        Self { scene, roster: OnceCell::new(), roster_patches: Vec::new() }
    }

    /// A whole snapshot, for a viewer who reads no patches. With `as_text` it has the view drawn too.
    pub fn snapshot(&self, viewer: MemberId, as_text: bool) -> Cleared {
        self.scene.complete(self.own_part(viewer, as_text), self.roster().0.clone())
    }

    /// A patch to what the viewer was `told`, or a snapshot if that is nothing. It is `None` if nothing has changed.
    pub fn patch(
        &mut self,
        viewer: MemberId,
        as_text: bool,
        told: &mut Option<Told>,
    ) -> Option<Cleared> {
        let own = self.own_part(viewer, as_text);
        let new = self.told(&own);
        let message = match told {
            Some(old) => self.between(old, &new),
            None => Some(self.scene.complete(own, self.roster().0.clone())),
        };
        *told = Some(new);
        message
    }

    fn own_part(&self, viewer: MemberId, as_text: bool) -> Snapshot {
        let mut own = self.scene.own_part(viewer);
        let position = &mut own.current.position;
        position.text = as_text.then(|| self.scene.draw(&position.view)).flatten();
        own
    }

    /// What a viewer knows once it has this update.
    fn told(&self, own: &Snapshot) -> Told {
        Told {
            roster: self.roster().1.clone(),
            own_part: encode(own).into(),
            match_number: own.current.number,
            shown_moves: self.scene.shown_moves(own.you),
            movers: self.scene.movers().len(),
        }
    }

    fn between(&mut self, old: &Told, new: &Told) -> Option<Cleared> {
        let mut patch = diff(&old.own_part, &new.own_part);
        patch.extend(self.patch_roster(&old.roster, &new.roster));
        patch.extend(self.patch_moves(old, new));
        patch.extend(self.patch_movers(old, new));
        (!patch.is_empty()).then_some(Cleared(ToGuest::Patch { patch }))
    }

    fn roster(&self) -> &(Roster, Arc<[u8]>) {
        self.roster.get_or_init(|| {
            let roster = self.scene.roster();
            let text = encode(&roster).into();
            (roster, text)
        })
    }

    fn patch_roster(&mut self, old: &Arc<[u8]>, new: &[u8]) -> Vec<Value> {
        let known = self.roster_patches.iter().find(|(other, _)| Arc::ptr_eq(other, old));
        known.map(|(_, patch)| patch.clone()).unwrap_or_else(|| {
            self.roster_patches.push_mut((old.clone(), diff(old, new))).1.clone()
        })
    }

    fn patch_moves(&self, old: &Told, new: &Told) -> Vec<Value> {
        let (before, after) = (&old.shown_moves, &new.shown_moves);
        let text = |ply| Value::from(self.scene.move_at(ply, after));
        let changed: Vec<_> = (0..before.len().max(after.len()))
            .filter(|&ply| before.get(ply) != after.get(ply))
            .collect();
        if old.match_number != new.match_number || changed.len() > MAX_CHANGED_MOVES {
            return vec![patch::replace(MOVES, &(0..after.len()).map(text).collect())];
        }
        let operation = |ply| match ply {
            _ if ply >= after.len() => patch::remove(&format!("{MOVES}/{}", after.len())),
            _ if ply >= before.len() => patch::add(&format!("{MOVES}/{ply}"), &text(ply)),
            _ => patch::replace(&format!("{MOVES}/{ply}"), &text(ply)),
        };
        changed.into_iter().map(operation).collect()
    }

    /// A snapshot leaves the list out while it is empty.
    fn patch_movers(&self, old: &Told, new: &Told) -> Vec<Value> {
        let movers = self.scene.movers();
        let has_grown = old.match_number == new.match_number && old.movers <= new.movers;
        match (old.movers, new.movers) {
            (0, 0) => Vec::new(),
            (_, 0) => vec![patch::remove(MOVERS)],
            (1.., _) if has_grown => (old.movers..new.movers)
                .map(|ply| patch::add(&format!("{MOVERS}/{ply}"), &json!(movers[ply])))
                .collect(),
            _ => vec![patch::add(MOVERS, &json!(movers))],
        }
    }
}

fn diff(old: &[u8], new: &[u8]) -> Vec<Value> {
    if old == new {
        return Vec::new();
    }
    // A game's view can be nested more deeply than the parser allows. No guest could read that either.
    let [old, new] = [old, new].map(|text| serde_json::from_slice(text).unwrap_or_default());
    patch::diff("", &old, &new)
}
