//! What an event costs a member grows neither with the room nor with the match.

use serde_json::json;
use stringphone_shared::games::{CATALOGUE, Game};
use stringphone_shared::room::*;

use crate::world::*;

fn crowd(game: &str, members: usize) -> World {
    let mut world =
        World::with(game, Some(*Game::find(CATALOGUE, game).unwrap().info.seats.end()), 0);
    for index in 1..members {
        world.call(CATALOGUE, Visit::Join(world.code()), Some(&format!("Ученица {index}")));
        world.run(5);
    }
    world.run(500);
    assert_eq!(world.room(ANA).members.len(), members);
    world
}

/// The most bytes that any member is sent while `event` plays out.
fn cost(world: &mut World, event: impl FnOnce(&mut World)) -> u64 {
    let received = |world: &mut World| -> Vec<_> {
        (0..world.guests.len()).map(|guest| world.traffic(guest).1).collect()
    };
    let before = received(world);
    event(world);
    world.run(400);
    before.iter().zip(received(world)).map(|(before, after)| after - before).max().unwrap()
}

fn play_first_legal_move(world: &mut World) {
    let legal = |guest: &Guest| guest.confirmed()?.current.position.legal.first().cloned();
    let text = world.guests.iter().find_map(legal).unwrap();
    world.play_all(&text);
}

/// A heartbeat or two may fall into either measurement.
#[track_caller]
fn assert_no_dearer(small: &[u64], large: &[u64]) {
    let fits = small.iter().zip(large).all(|(small, large)| *large < small + 300 && *small > 0);
    assert!(fits, "{small:?} became {large:?}");
}

#[test]
fn a_move_a_leave_and_a_return_cost_each_of_100_members_what_they_cost_each_of_14() {
    for game in ["connect4", "liars-dice", "telephone"] {
        let [small, large] = [14, 100].map(|members| {
            let world = &mut crowd(game, members);
            let first_move = |world: &mut World| match game {
                "telephone" => world[BO].play("Кот на велосипеде").unwrap(),
                _ => play_first_legal_move(world),
            };
            [
                cost(world, first_move),
                cost(world, |world| world.act(12, Command::Queue { wanted: true })),
                cost(world, |world| world[13].leave()),
                cost(world, |world| _ = world.resume(13)),
            ]
        });
        assert_no_dearer(&small, &large);
    }
}

#[test]
fn a_late_move_and_a_late_arrival_cost_what_early_ones_do() {
    for (game, moves) in [("liars-dice", 150), ("othello", 50)] {
        let world = &mut crowd(game, 6);
        let [early, late] = [3, moves].map(|moves| {
            (0..moves).for_each(|_| play_first_legal_move(world));
            cost(world, |world| _ = world.join("Sam"));
            [cost(world, play_first_legal_move), cost(world, |world| _ = world.join("Sam"))]
        });
        assert_no_dearer(&early, &late);
    }
}

#[test]
fn when_100_members_speak_at_once_nothing_is_refused() {
    let mut world = crowd("connect4", 100);
    world.store_is_down = true;
    for guest in &mut world.guests {
        guest.act(Command::Say { text: "Привет".into() }).unwrap();
    }
    world.run(30);
    world[ANA].play("4").unwrap();
    world.run(30);
    world.store_is_down = false;
    world.run(1000);
    for guest in 0..100 {
        let seen = (world.refusals(guest), world[guest].chat().len(), world.moves(guest));
        assert_eq!(seen, (vec![], 100, "4".into()));
    }
}

#[test]
fn only_a_peer_that_asks_for_patches_is_sent_them() {
    let mut world = World::playing();
    for (peer, features) in [json!([]), json!(["patches"])].into_iter().enumerate() {
        world.exchange(peer, json!({"type": "join", "room": world.code(), "features": features}));
    }
    world.heard(0);
    world.act(BO, Command::Rename { name: "Bob".into() });
    assert_eq!(world.heard(0)[0]["members"][1]["name"], "Bob");
    let renamed = json!({"op": "replace", "path": "/members/1/name", "value": "Bob"});
    assert_eq!(world.heard(1), [json!({"type": "patch", "patch": [renamed]})]);
}
