//! Who is in a room, and what they are called.

use super::presence::Newcomer;
use super::situation::Situation;
use super::{names, results, seating, starting};
use crate::games::Level;
use crate::room::state::{Event, Membership, Room};
use crate::room::wire::denial::Denial;
use crate::room::wire::member::MemberId;
use crate::room::wire::outcome::{Ending, Status};

/// Takes in a new person, who gets the room's next member id.
pub fn join(situation: &Situation, newcomer: &Newcomer) -> Result<Vec<Event>, Denial> {
    let (room, table, is_screen) = (situation.room, situation.table(), newcomer.is_screen);
    let mut events = Vec::new();
    // A friend who finds a computer in their place has come to play, and need not ask.
    if !is_screen
        && !table.setup.is_party()
        && table.players.iter().any(|&player| room.is_computer(player))
    {
        events.push(Event::Queued([&room.queue[..], &[room.next_member()]].concat()));
    }
    events.extend(make_space(situation)?);
    events.push(Event::Joined {
        name: newcomer.name.clone(),
        token_hash: newcomer.token_hash.clone(),
    });
    events.extend(is_screen.then_some(Event::BecameScreen(room.next_member())));
    Ok(events)
}

/// Lets go of those who waited for a quick match, and have found one in another room.
pub fn leave(situation: &Situation, leavers: &[MemberId]) -> Vec<Event> {
    let mut players = situation.table().players.clone();
    players.retain(|player| !leavers.contains(player));
    [Event::Seated(players)].into_iter().chain(leavers.iter().copied().map(Event::Left)).collect()
}

pub fn rename(situation: &Situation, member: MemberId, wanted: &str) -> Vec<Event> {
    let is_new = |name: &str| situation.room.member(member).is_some_and(|own| own.name != name);
    let distinct = || names::distinct(wanted, &names::of(situation, Some(member)));
    let name = is_new(wanted).then(distinct).filter(|name| is_new(name));
    Vec::from_iter(name.map(|name| Event::Renamed(member, name)))
}

pub fn add_computer(situation: &Situation, level: Level) -> Result<Vec<Event>, Denial> {
    let setup = situation.room.next_setup();
    if situation.is_web_game(setup) {
        return Err(Denial::HasNoComputers);
    }
    if situation.table().status == Status::Playing && !setup.is_party() {
        return Err(Denial::NoSeatForComputer);
    }
    let mut line_up = seating::line_up(situation);
    line_up.retain(|&player| situation.is_here(player));
    if line_up.len() >= setup.seats.into() {
        return Err(Denial::NoSeatForComputer);
    }
    let joined = Event::ComputerJoined(names::for_computer(&names::of(situation, None)), level);
    Ok(make_space(situation)?.into_iter().chain([joined]).collect())
}

/// A match for several goes on without the member. One for two is called off, so that removing is no way to win.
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
    let is_round = situation.rules.is_none() && !situation.is_web();
    let mut events = vec![Event::Removed(id)];
    match table.seat_of(id) {
        _ if member.removed => return Ok(Vec::new()),
        None if is_computer => return Ok(vec![Event::Left(id)]),
        None => return Ok(events),
        Some(_) if is_computer && !players.contains(&id) => return Err(Denial::StandsIn),
        Some(_) if is_playing && room.quick && !is_computer => {
            return Err(Denial::StrangerIsPlaying);
        }
        Some(seat) if is_playing && (is_round || situation.is_out(seat)) => {
            return Ok(events);
        }
        Some(seat) if is_playing && situation.rules.is_some() && table.players.len() > 2 => {
            let handover = results::forfeit(situation, &[seat], Ending::Removed);
            return (!is_computer).then(|| [handover, events].concat()).ok_or(Denial::StandsIn);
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

pub fn removed_people(room: &Room) -> impl Iterator<Item = MemberId> {
    let removed = room.members.iter().filter(|member| member.removed && member.computer.is_none());
    removed.map(|member| member.id)
}

/// In a full room, a spectator who is away makes way. The last person who was removed takes no
/// place, and is never forgotten, or newcomers would no longer knock.
fn make_space(situation: &Situation) -> Result<Option<Event>, Denial> {
    let room = situation.room;
    let kept = removed_people(room).last();
    if room.members.len() < situation.max_members + usize::from(kept.is_some()) {
        return Ok(None);
    }
    let is_spare = |&id: &MemberId| {
        !situation.is_here(id) && room.table.seat_of(id).is_none() && Some(id) != kept
    };
    let spare = room.members.iter().map(|member| member.id).find(is_spare);
    Ok(Some(Event::Left(spare.ok_or(Denial::RoomFull)?)))
}
