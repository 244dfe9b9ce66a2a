//! Refuses a Redis that can lose what it has confirmed, as one with the stock settings does.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use redis::Connection;

/// Each setting, with the value under which a confirmed write stays.
const NEEDED: [(&str, &str); 4] = [
    ("appendonly", "yes"),
    ("appendfsync", "always"),
    ("no-appendfsync-on-rewrite", "no"),
    ("maxmemory-policy", "noeviction"),
];

const WAY_OUT: &str = "start the relay with --accept-redis-loss";

pub fn check(redis: &mut Connection) -> Result<()> {
    let mut questions = redis::pipe();
    for (name, _) in NEEDED {
        questions.cmd("CONFIG").arg("GET").arg(name);
    }
    let answers: Vec<HashMap<String, String>> = questions.query(redis).with_context(|| {
        format!("this Redis does not show whether it can lose confirmed moves. Allow CONFIG GET, or {WAY_OUT}")
    })?;
    let mut mends = String::new();
    for ((name, needed), answer) in NEEDED.into_iter().zip(answers) {
        if answer.get(name).is_none_or(|value| value != needed) {
            mends += &format!("  CONFIG SET {name} {needed}\n");
        }
    }
    ensure!(
        mends.is_empty(),
        "this Redis can lose confirmed moves. Mend that in redis-cli:\n{mends}  CONFIG REWRITE\nTo take the risk instead, {WAY_OUT}"
    );
    Ok(())
}
