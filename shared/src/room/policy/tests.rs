//! The policy needs no host, link or clock.

use std::time::Duration;

use super::quick_match::{Lobby, QuickMatch};
use super::{Presence, Situation, Timing, clocks, seating};
use crate::Time;
use crate::games::{CATALOGUE, Seat};
use crate::room::state::{Event, Room, Setup};
use crate::room::wire::member::MemberId;

const PEOPLE: [MemberId; 3] = [MemberId(1), MemberId(2), MemberId(3)];

/// A room of three, in which the first two have begun a match at 5+3.
fn room_after(events: &[Event]) -> Room {
    let setup = Setup::plain("connect4", 2, "5+3".parse().ok());
    let mut room = Room::new(setup.clone(), false);
    for name in ["Ana", "Bo", "Cy"] {
        room.apply(&Event::Joined { name: name.into(), token_hash: name.into() });
    }
    room.apply(&Event::Started(1, setup, PEOPLE[..2].into()));
    events.iter().for_each(|event| room.apply(event));
    room
}

#[test]
fn the_winner_stays_on_against_the_head_of_the_queue() {
    let ended = Event::Ended { winners: vec![Seat(1)], ending: None, revealed: 0 };
    let room = room_after(&[ended, Event::Queued(vec![PEOPLE[2]])]);
    let (now, mut presence) = (Time::default(), Presence::new(Time::default()));
    PEOPLE.into_iter().for_each(|member| presence.arrive(now, member, false));
    let situation = Situation {
        drafts: &[],
        halt: None,
        date: None,
        is_automatic: false,
        room: &room,
        rules: None,
        closed: None,
        presence: &presence,
        at_the_door: &[],
        memo: Default::default(),
        timing: Timing::default(),
        now,
        lag: Duration::ZERO,
        games: CATALOGUE,
        grace: Duration::from_secs(60),
        max_members: 100,
    };
    assert_eq!(seating::line_up(&situation), [PEOPLE[2], PEOPLE[1]]);
}

#[test]
fn a_takeback_takes_the_increments_back() {
    let moved = |seat| Event::Moved(Seat(seat), "4".into());
    let room = room_after(&[moved(0), moved(1), Event::ClocksStarted, moved(0), moved(1)]);
    assert_eq!(clocks::after_takeback(&room.table, vec![9000, 3500], 2), [6000, 1000]);
}

#[test]
fn two_tabs_of_one_browser_are_not_paired() {
    let (room, device) = ("K7QFX2".parse().unwrap(), "a".repeat(32).parse().ok());
    let mut lobbies = QuickMatch::default();
    lobbies.update(
        room,
        Some(Lobby { room, game: "chess".into(), is_fresh: true, waiting: vec![device.clone()] }),
    );
    assert_eq!([lobbies.find("chess", device), lobbies.find("chess", None)], [None, Some(room)]);
}
