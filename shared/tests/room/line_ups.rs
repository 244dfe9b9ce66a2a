//! Who plays what next: quick matches, changes of game, and spectators who take a turn.

use stringphone_shared::games::CATALOGUE;
use stringphone_shared::room::*;

use crate::world::*;

fn names(world: &World) -> Vec<&str> {
    world.room(ANA).players().map(|(_, member)| &member.name[..]).collect()
}

#[test]
fn strangers_who_want_the_same_game_are_paired_even_if_they_ask_at_once() {
    let mut world = World::opened();
    let guests = ["chess", "connect4", "Chess", "chess", "connect4"]
        .map(|game| world.call(CATALOGUE, Visit::Quick(game.into()), None));
    world.run(1000);
    let rooms = guests.map(|guest| world.room(guest).room);
    assert!(
        rooms[0] == rooms[2]
            && rooms[1] == rooms[4]
            && rooms[3] != rooms[0]
            && !rooms.contains(&world.code())
    );
    assert_eq!(
        [0, 3].map(|index| world.room(guests[index]).current.status),
        [Status::Playing, Status::Waiting]
    );
}

#[test]
fn nobody_is_paired_with_a_stranger_who_has_left_or_has_taken_the_computer() {
    let mut world = World::empty();
    let quick = |world: &mut World| world.visit(Visit::Quick("othello".into()), None);
    let gone = quick(&mut world);
    world[gone].leave();
    let busy = quick(&mut world);
    world.act(busy, Command::AddComputer { level: Default::default() });
    let third = quick(&mut world);
    assert_eq!(world.room(third).members.len(), 1);
}

#[test]
fn a_room_changes_its_game_between_matches_and_keeps_its_score() {
    let mut world = World::playing();
    let chess = Command::SetUp { game: "Chess".into(), seats: None, clock: None };
    world.play("1");
    world.act(ANA, chess.clone());
    world.act(BO, Command::Resign);
    world.act(BO, chess.clone());
    assert_eq!(
        (world.refusals(ANA), world.refusals(BO)),
        (vec![Reason::WrongStage], vec![Reason::NotAllowed])
    );
    world.act(ANA, chess);
    world.restart();
    world.act(ANA, Command::Move { text: "e2e4".into() });
    world.run(6000);
    assert_eq!((world.moves(BO), world.room(BO).members[0].wins), ("e2e4".into(), 1));
}

#[test]
fn a_spectator_who_asks_takes_the_losers_seat() {
    let mut world = World::playing();
    let [_, di] = ["Cy", "Di"].map(|name| world.join(name));
    world.act(di, Command::Queue { wanted: true });
    world.act(BO, Command::Resign);
    world.act(ANA, Command::Rematch);
    assert_eq!((names(&world), world.room(ANA).queue.len()), (vec!["Di", "Ana"], 0));
}
