//! Who comes straight in, and who must wait for the opener.
//!
//! Someone who was removed can call again as a stranger, and nothing tells them from a friend. So
//! while anyone is removed, every newcomer knocks.

use super::presence::Newcomer;
use super::situation::Situation;
use super::{members, names};
use crate::Random;
use crate::room::state::{Event, Room};
use crate::room::wire::denial::Denial;
use crate::room::wire::messages::Entry;
use crate::room::wire::text::clean_name;

/// So many newcomers may wait at once, which is enough for a whole class.
const MAX_KNOCKS: usize = 60;

/// Why the room takes no newcomer at all, if it does not.
pub fn barrier(room: &Room) -> Option<Denial> {
    (room.is_closed.then_some(Denial::Closed)).or(room.is_locked.then_some(Denial::Locked))
}

pub fn must_knock(room: &Room) -> bool {
    members::removed_people(room).next().is_some()
}

/// Gives a newcomer a name that no member has, and nobody else who waits.
pub fn greet(
    situation: &Situation,
    entry: &Entry,
    token_hash: String,
    random: &mut Random,
) -> Result<Newcomer, Denial> {
    barrier(situation.room).map_or(Ok(()), Err)?;
    if must_knock(situation.room) && situation.at_the_door.len() >= MAX_KNOCKS {
        return Err(Denial::TooManyKnocks);
    }
    let taken = names::of(situation, None);
    let name = match entry.name.as_deref().or(entry.screen.then_some("Screen")) {
        Some(typed) => names::distinct(&clean_name(typed)?, &taken),
        None => names::draw(random, &taken),
    };
    Ok(Newcomer { name, token_hash, is_screen: entry.screen })
}

pub fn admit(situation: &Situation, knock: u32) -> Result<Vec<Event>, Denial> {
    members::join(situation, find(situation, knock)?)
}

/// A knock is never recorded, so there are no events, and the host itself sends the newcomer away.
pub fn refuse(situation: &Situation, knock: u32) -> Result<Vec<Event>, Denial> {
    find(situation, knock).map(|_| Vec::new())
}

fn find<'a>(situation: &Situation<'a>, knock: u32) -> Result<&'a Newcomer, Denial> {
    situation.at_the_door.iter().find(|other| other.knock() == knock).ok_or(Denial::NoSuchKnock)
}
