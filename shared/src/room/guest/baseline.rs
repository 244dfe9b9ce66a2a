//! The last snapshot as JSON, which is what the host's patches apply to.

use serde::Deserialize;
use serde_json::Value;

use crate::link::MAX_MESSAGE;
use crate::room::wire::json::encode;
use crate::room::wire::patch;
use crate::room::wire::snapshot::Snapshot;

/// A snapshot fits one message, so only a host that means ill patches one up to this size.
const MAX_BYTES: usize = 4 * MAX_MESSAGE;

#[derive(Default)]
pub(super) struct Baseline(pub Value);

impl Baseline {
    /// Gives the new snapshot. If the patch does not fit, none will until the next whole snapshot.
    pub fn patch(&mut self, operations: Vec<Value>) -> Option<Snapshot> {
        let mut json = self.0.take();
        operations.into_iter().try_for_each(|operation| patch::apply(&mut json, operation))?;
        (encode(&json).len() <= MAX_BYTES).then_some(())?;
        self.0 = json;
        Snapshot::deserialize(&self.0).ok()
    }

    pub fn add_move(&mut self, text: &str) {
        if let Some(Value::Array(moves)) = self.0.pointer_mut("/match/position/moves") {
            moves.push(text.into());
        }
    }
}
