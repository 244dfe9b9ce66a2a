//! Who is in a room, and what they are called.

use super::situation::Situation;
use super::{names, results, seating, starting};
use crate::Random;
use crate::games::Level;
use crate::room::state::{Event, Membership};
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::outcome::Status;
use crate::room::wire::text::clean_name;

/// Takes in a new person, who gets the room's next member id.
pub fn join(
    situation: &Situation,
    name: Option<&str>,
    token_hash: String,
    is_screen: bool,
    random: &mut Random,
) -> Result<Vec<Event>, Denial> {
    let (room, table) = (situation.room, situation.table());
    if room.is_closed || room.is_locked {
        return Err(if room.is_closed { Denial::Closed } else { Denial::Locked });
    }
    let taken = names::of(room, None);
    let name = match name.or(is_screen.then_some("Screen")) {
        Some(typed) => names::distinct(&clean_name(typed)?, &taken),
        None => names::draw(random, &taken),
    };
    let mut events = Vec::new();
    // A friend who finds a computer in their place has come to play, and need not ask.
    if !is_screen
        && !table.setup.is_party()
        && table.players.iter().any(|&player| room.is_computer(player))
    {
        events.push(Event::Queued([&room.queue[..], &[room.next_member()]].concat()));
    }
    events.extend(make_space(situation)?);
    events.push(Event::Joined { name, token_hash });
    events.extend(is_screen.then_some(Event::BecameScreen(room.next_member())));
    Ok(events)
}

/// Lets go of someone who waited for a quick match, and has found one in another room.
pub fn leave(situation: &Situation, member: MemberId) -> Vec<Event> {
    let mut players = situation.table().players.clone();
    players.retain(|&player| player != member);
    vec![Event::Seated(players), Event::Left(member)]
}

pub fn rename(situation: &Situation, member: MemberId, wanted: &str) -> Vec<Event> {
    let name = names::distinct(wanted, &names::of(situation.room, Some(member)));
    let is_new = situation.room.member(member).is_some_and(|member| member.name != name);
    Vec::from_iter(is_new.then_some(Event::Renamed(member, name)))
}

pub fn add_computer(situation: &Situation, level: Level) -> Result<Vec<Event>, Denial> {
    let setup = situation.room.next_setup();
    if situation.table().status == Status::Playing && !setup.is_party() {
        return Err(Denial::NoSeatForComputer);
    }
    let mut line_up = seating::line_up(situation);
    line_up.retain(|&player| situation.is_here(player));
    if line_up.len() >= setup.seats.into() {
        return Err(Denial::NoSeatForComputer);
    }
    let joined =
        Event::ComputerJoined(names::for_computer(&names::of(situation.room, None)), level);
    Ok(make_space(situation)?.into_iter().chain([joined]).collect())
}

/// A round goes on without the member. A turn match is called off, so that removing is no way to win.
pub fn remove(situation: &Situation, opener: MemberId, id: MemberId) -> Result<Vec<Event>, Denial> {
    let (room, table) = (situation.room, situation.table());
    let member = room.member(id).ok_or(Denial::NoSuchMember)?;
    let (is_computer, is_playing) = (member.computer.is_some(), table.status == Status::Playing);
    // Otherwise someone who stands in for an absent opener could take the room from them.
    if !is_computer
        && !member.is_screen
        && Some(member.rank()) <= room.member(opener).map(Membership::rank)
    {
        return Err(Denial::CameEarlier);
    }
    let mut players = seating::last_players(situation);
    let mut events = vec![Event::Removed(id)];
    match table.seat_of(id) {
        _ if member.removed => return Ok(Vec::new()),
        None if is_computer => return Ok(vec![Event::Left(id)]),
        None => return Ok(events),
        Some(_) if is_computer && !players.contains(&id) => return Err(Denial::StandsIn),
        Some(_) if is_playing && room.quick && !is_computer => {
            return Err(Denial::StrangerIsPlaying);
        }
        Some(seat) if is_playing && (situation.rules.is_none() || situation.is_out(seat)) => {
            return Ok(events);
        }
        Some(_) if is_playing => events.extend(results::call_off(situation)),
        Some(_) if table.status == Status::Over && table.setup.is_party() => return Ok(events),
        Some(_) => {}
    }
    let setup = room.next_setup().clone();
    players.retain(|&player| {
        player != id && room.member(player).is_some_and(|member| !member.removed)
    });
    players.truncate(setup.seats.into());
    events.extend(starting::await_players(situation, setup, players));
    Ok(events)
}

pub fn readmit(situation: &Situation, id: MemberId) -> Result<Vec<Event>, Denial> {
    let person = situation.room.member(id).filter(|member| member.computer.is_none());
    let is_removed = person.ok_or(Denial::NoSuchMember)?.removed;
    Ok(Vec::from_iter(is_removed.then_some(Event::Readmitted(id))))
}

/// In a full room, a spectator who is away makes way.
fn make_space(situation: &Situation) -> Result<Option<Event>, Denial> {
    let room = situation.room;
    if room.members.len() < situation.max_members {
        return Ok(None);
    }
    let is_spare = |&id: &MemberId| !situation.is_here(id) && room.table.seat_of(id).is_none();
    let spare = room.members.iter().map(|member| member.id).find(is_spare);
    Ok(Some(Event::Left(spare.ok_or(Denial::RoomFull)?)))
}
