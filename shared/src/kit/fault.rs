//! How a check fails.

use serde_json::Value;

/// What a check found wrong with a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub(super) String);

pub fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault(otherwise())) }
}

/// The longest game that a check plays out.
pub const MAX_STEPS: usize = 10_000;

/// Names the first field in which two values differ, with what each has there.
pub fn difference(path: &str, one: &Value, other: &Value) -> Option<String> {
    let within = match (one, other) {
        _ if one == other => return None,
        (Value::Object(fields), _) => fields.iter().find_map(|(name, value)| {
            difference(&format!("{path}.{name}"), value, other.get(name)?)
        }),
        (Value::Array(items), _) => items.iter().enumerate().find_map(|(index, item)| {
            difference(&format!("{path}[{index}]"), item, other.get(index)?)
        }),
        _ => None,
    };
    within.or_else(|| Some(format!("`{path}` is {one} against {other}")))
}
