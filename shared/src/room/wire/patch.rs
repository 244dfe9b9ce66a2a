//! The difference between two snapshots, as a JSON Patch (RFC 6902) of `add`, `remove` and `replace`.

use serde_json::{Value, json};

use super::json::encode;

/// No snapshot is nested so deeply, and a patch that could deepen one without end would overflow the stack.
const MAX_DEPTH: usize = 128;

pub fn add(path: &str, value: &Value) -> Value {
    json!({"op": "add", "path": path, "value": value})
}

pub fn replace(path: &str, value: &Value) -> Value {
    json!({"op": "replace", "path": path, "value": value})
}

pub fn remove(path: &str) -> Value {
    json!({"op": "remove", "path": path})
}

/// Gives the operations that turn `old` into `new`, which both lie at `path`.
pub fn diff(path: &str, old: &Value, new: &Value) -> Vec<Value> {
    let within = |key: &str| format!("{path}/{}", key.replace('~', "~0").replace('/', "~1"));
    match (old, new) {
        _ if old == new => Vec::new(),
        (Value::Object(old), Value::Object(new)) => {
            let gone = old.keys().filter(|&key| !new.contains_key(key));
            let changed = new.iter().flat_map(|(key, value)| match old.get(key) {
                Some(before) if before == value => Vec::new(),
                Some(before) => diff(&within(key), before, value),
                None => vec![add(&within(key), value)],
            });
            gone.map(|key| remove(&within(key))).chain(changed).collect()
        }
        (Value::Array(before), Value::Array(after)) => {
            // Where most items have changed, the whole list is shorter than the steps to it.
            let steps = diff_lists(path, before, after);
            let is_shorter = steps.len() == 1 || encode(&steps).len() < encode(new).len();
            if is_shorter { steps } else { vec![replace(path, new)] }
        }
        _ => vec![replace(path, new)],
    }
}

/// Items that are alike at the end are left alone, so that one which comes or goes does not shift the rest.
fn diff_lists(path: &str, old: &[Value], new: &[Value]) -> Vec<Value> {
    let alike = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[..old.len() - alike], &new[..new.len() - alike]);
    let at = |index: usize| format!("{path}/{index}");
    let pairs = old.iter().zip(new).enumerate().filter(|(_, (old, new))| old != new);
    (pairs.flat_map(|(index, (old, new))| diff(&at(index), old, new)))
        .chain((new.len()..old.len()).rev().map(|index| remove(&at(index))))
        .chain((old.len()..new.len()).map(|index| add(&at(index), &new[index])))
        .collect()
}

/// Applies one operation. It gives `None` if that does not fit the document.
pub fn apply(document: &mut Value, mut operation: Value) -> Option<()> {
    let value = operation.get_mut("value").map(Value::take);
    let path = operation["path"].as_str().filter(|path| path.matches('/').count() < MAX_DEPTH)?;
    let (parent, key) = path.rsplit_once('/')?;
    match (document.pointer_mut(parent)?, operation["op"].as_str()?) {
        (Value::Object(fields), kind) => {
            let key = key.replace("~1", "/").replace("~0", "~");
            drop(if kind == "remove" { fields.remove(&key) } else { fields.insert(key, value?) });
        }
        (Value::Array(items), kind) => match (key.parse().ok()?, kind) {
            (index, "add") if index <= items.len() => items.insert(index, value?),
            (index, "remove") if index < items.len() => drop(items.remove(index)),
            (index, _) => *items.get_mut(index)? = value?,
        },
        _ => return None,
    }
    Some(())
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use proptest::collection::{btree_map, vec};
    use proptest::prelude::*;

    use super::*;

    fn document() -> impl Strategy<Value = Value> {
        let leaf = prop_oneof![(0..3).prop_map(Value::from), Just("long".repeat(30).into())];
        leaf.prop_recursive(3, 40, 6, |inner| {
            prop_oneof![
                vec(inner.clone(), 0..6).prop_map(Value::from),
                btree_map("[~/01]{0,2}", inner, 0..6).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #[test]
        fn a_patch_leads_from_any_document_to_any_other(old in document(), new in document()) {
            let (mut old, new) = (json!({"all": old}), json!({"all": new}));
            for operation in diff("", &old, &new) {
                prop_assert!(apply(&mut old, operation).is_some());
            }
            prop_assert_eq!(old, new);
        }
    }
}
