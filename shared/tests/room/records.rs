//! Nothing is confirmed before it is stored, and what is stored is enough.

use stringphone_shared::games::CATALOGUE;
use stringphone_shared::room::*;

use crate::world::*;

#[test]
fn neither_verdicts_nor_snapshots_run_ahead_of_the_store() {
    let mut world = World::playing();
    world.store_is_down = true;
    world[ANA].play("4").unwrap();
    world.run(100);
    world.lose_socket(BO);
    let cy = world.call(CATALOGUE, Visit::Join(world.code()), None);
    world.run(60_000);
    assert_eq!((world.moves(ANA), world.moves(BO)), ("".into(), "".into()));
    assert!(!world[ANA].is_settled() && world[cy].confirmed().is_none());

    world.store_is_down = false;
    world.run(100);
    assert_eq!([ANA, BO, cy].map(|guest| world.moves(guest)), ["4"; 3]);
}

#[test]
fn a_room_rebuilt_from_its_records_is_the_same_room() {
    let mut world = World::playing();
    world.play("1212121");
    world[ANA].act(Command::Rematch).unwrap();
    world[BO].act(Command::Rematch).unwrap();
    world[BO].act(Command::Rename { name: "Bob".into() }).unwrap();
    world[BO].act(Command::Say { text: "again".into() }).unwrap();
    world.run(300);
    world.play("45");
    let before = world.room(ANA).clone();

    world.restart();
    let again = world.visit(Visit::Resume(world.code(), world[ANA].token().clone()), None);
    world[ANA].leave();
    world.run(5_000);
    assert_eq!((world.room(again), world[again].chat()), (&before, world[BO].chat()));
}

#[test]
fn records_hold_no_token() {
    let world = World::playing();
    let stored = serde_json::to_string(&world.journal).unwrap();
    assert!(world.guests.iter().all(|guest| !stored.contains(guest.token().as_str())));
}

#[test]
fn records_with_a_gap_are_refused() {
    let mut world = World::playing();
    world.play("44");
    world.journal.remove(world.journal.len() - 2);
    assert!(World::empty().switchboard.restore(world.network.now(), &world.journal).is_err());
}
