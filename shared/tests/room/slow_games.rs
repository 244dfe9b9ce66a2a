//! A slow game goes by the calendar, and nobody has to stay.

use std::time::Duration;

use stringphone_shared::games::Seat;
use stringphone_shared::room::*;

use crate::world::*;

const DAY: u64 = 24 * 3600;

/// The host starts again with only its store, so many seconds after the match began.
fn restart_at(world: &mut World, seconds: u64) {
    world.restart();
    world.tell_host(Input::Date(Duration::from_secs(1_800_000_000 + seconds)));
    (0..world.guests.len()).for_each(|guest| world.lose_socket(guest));
    world.run(3000);
}

fn with_three_days_a_move() -> World {
    let (mut world, visit) = (World::empty(), Visit::Open { game: "connect4".into(), seats: None });
    restart_at(&mut world, 0);
    world.call_as(
        world.games,
        visit,
        Entrant { clock: Some(TimeControl::of_days(3)), ..Entrant::named(Some("Ana".into())) },
    );
    world.run_until(|world| world[ANA].confirmed().is_some());
    world.join("Bo");
    world
}

fn hours_left(world: &World) -> Vec<u32> {
    world
        .room(ANA)
        .current
        .clocks
        .as_ref()
        .unwrap()
        .left
        .iter()
        .map(|millis| (millis + 1_800_000) / 3_600_000)
        .collect()
}

#[test]
fn each_move_has_its_days_which_also_pass_while_the_room_is_only_in_the_store() {
    let mut world = with_three_days_a_move();
    world.play("12");
    restart_at(&mut world, 2 * DAY);
    assert_eq!(hours_left(&world), [24, 72]);
    world.play("1");
    restart_at(&mut world, 4 * DAY);
    assert_eq!(hours_left(&world), [72, 24]);
    restart_at(&mut world, 5 * DAY + 600);
    let current = &world.room(BO).current;
    assert_eq!((&current.winners[..], current.ending), (&[Seat(0)][..], Some(Ending::OutOfTime)));
}

#[test]
fn being_away_is_normal_even_before_the_first_move() {
    let mut world = with_three_days_a_move();
    world[ANA].leave();
    world.run(900_000);
    let room = world.room(BO);
    assert_eq!(
        (room.current.status, room.claim, room.members[0].overdue_in),
        (Status::Playing, None, None)
    );
    restart_at(&mut world, 4 * DAY);
    assert_eq!(world.room(BO).current.ending, Some(Ending::CalledOff));
}

#[test]
fn with_no_clock_a_player_who_owes_no_move_cannot_be_claimed_against() {
    let mut world = World::playing();
    world.play("121");
    world[ANA].leave();
    world.run(120_000);
    assert_eq!(world.ask(BO, Command::Claim), [Reason::NotAllowed]);
}
