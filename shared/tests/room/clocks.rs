//! The host keeps the clocks, and is fair about lag and about its own downtime.

use std::time::Duration;

use stringphone_shared::games::Seat;
use stringphone_shared::physical::Node;
use stringphone_shared::physical::sim::Conditions;
use stringphone_shared::room::*;

use crate::world::*;

/// Both have moved once, so Ana's clock has just started.
pub fn timed(clock: &str) -> World {
    let mut world = World::opened();
    world.act(
        ANA,
        Command::SetUp { game: "connect4".into(), seats: None, clock: clock.parse().ok() },
    );
    world.join("Bo");
    world.run(90_000);
    world.play("12");
    world
}

/// To the nearest second.
pub fn left(world: &World) -> Vec<u32> {
    world
        .room(ANA)
        .current
        .clocks
        .as_ref()
        .unwrap()
        .left
        .iter()
        .map(|millis| (millis + 500) / 1000)
        .collect()
}

#[test]
fn a_clock_starts_after_the_first_moves_and_gains_its_increment() {
    let mut world = timed("1+2");
    assert_eq!(left(&world), [60, 60]);
    world.run(10_000);
    world.play("1");
    assert_eq!(
        (left(&world), world.room(BO).current.clocks.as_ref().unwrap().running),
        (vec![52, 60], Some(Seat(1)))
    );
}

#[test]
fn a_player_whose_time_runs_out_loses_even_with_nobody_there() {
    let mut world = timed("1+0");
    world.run(59_000);
    assert_eq!(world.room(BO).current.status, Status::Playing);
    world.frozen = vec![ANA, BO];
    world.run(20_000);
    world.frozen.clear();
    world.run(20_000);
    let current = &world.room(BO).current;
    assert_eq!(
        (&current.winners[..], current.ending, left(&world)),
        (&[Seat(1)][..], Some(Ending::OutOfTime), vec![0, 60])
    );
}

#[test]
fn the_round_trip_is_not_charged() {
    let mut world = timed("1+0");
    let slow = Conditions { delay_ms: 200, ..GOOD };
    world.set_path(ANA, slow, slow);
    for _ in 0..20 {
        world.act(BO, Command::Say { text: "measure".into() });
        world.run(700);
    }
    let mut before = 0;
    for (ply, column) in "34433443".chars().enumerate() {
        world.run_until(|world| !world.room(ply % 2).current.position.legal.is_empty());
        before = if ply == 2 {
            world.room(ANA).current.clocks.as_ref().unwrap().left[0]
        } else {
            before
        };
        world[ply % 2].play(&column.to_string()).unwrap();
        world.run_until(|world| world[ply % 2].is_settled());
    }
    let spent = before - world.room(ANA).current.clocks.as_ref().unwrap().left[0];
    assert!(spent < 200, "three instant moves on a 400 ms link cost {spent} ms");
}

#[test]
fn a_restart_a_stalled_host_and_a_slow_store_cost_nobody_time() {
    let mut world = timed("1+0");
    world.restart();
    world.store_is_down = true;
    world.run(120_000);
    world.store_is_down = false;
    world.run(100);
    world.store_is_down = true;
    world[ANA].play("1").unwrap();
    world.run(120_000);
    world.store_is_down = false;
    world.run(100);
    assert_eq!((world.moves(BO), left(&world)), ("121".into(), vec![60, 60]));

    let woken = world.network.now() + Duration::from_secs(600);
    while world.network.now() < woken {
        world.network.step(&mut [], woken);
    }
    world.switchboard.handle_timeout(woken);
    world.run(1000);
    world.play("2");
    assert!(left(&world)[1] >= 58, "{:?}", world.room(ANA));
}
