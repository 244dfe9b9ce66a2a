//! Rebuilds a room from its records.

use super::format1;
use super::record::{Content, Record};
use super::room::Room;
use crate::games::Game;

/// Gives `None` if a record that is needed is missing or cannot be read. Records before the last
/// checkpoint are not needed, and are not read.
pub fn restore(games: &[Game], records: &[Record]) -> Option<Room> {
    let (mut later, mut facts) = (Vec::new(), Vec::new());
    let last = records.last()?;
    for (record, number) in records.iter().rev().zip((1..=last.number).rev()) {
        ((record.room, record.number) == (last.room, number)).then_some(())?;
        match record.content()? {
            Content::Checkpoint(mut room) if facts.is_empty() => {
                later.iter().rev().flatten().for_each(|event| room.apply(event));
                return Some(*room);
            }
            Content::Events(events) if facts.is_empty() => later.push(events),
            // The checkpoint that should follow this page was never stored.
            Content::Page(_) => {}
            Content::Format1(fact) if later.is_empty() => facts.push(fact),
            _ => return None,
        }
    }
    facts.reverse();
    format1::read(games, &facts)
}
