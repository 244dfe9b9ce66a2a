//! Computers in a room's seats.

use stringphone_shared::games::{CATALOGUE, Level};
use stringphone_shared::room::*;

use crate::world::*;

const ADD: Command = Command::AddComputer { level: Level::Easy };

fn play_out(world: &mut World) {
    while world.room(ANA).current.status != Status::Over {
        if let Some(text) = world.room(ANA).current.position.legal.last().cloned() {
            world[ANA].play(&text).unwrap();
        }
        world.run(1000);
    }
}

#[test]
fn a_computer_plays_every_turn_game_to_its_end_and_takes_a_rematch() {
    for game in CATALOGUE.iter().filter(|game| !game.is_real_time()) {
        let mut world = World::empty();
        world.open(game.id, Some(2));
        world.act(ANA, ADD);
        play_out(&mut world);
        world.act(ANA, Command::Rematch);
        world.run(1000);
        assert_eq!(
            (world.room(ANA).current.position.moves.len(), world.refusals(ANA)),
            (1, vec![]),
            "{}",
            game.id
        );
    }
}

#[test]
fn a_computer_grants_a_takeback_and_its_answer_to_the_old_move_is_dropped() {
    let mut world = World::opened();
    world.computers_are_stuck = true;
    world.act(ANA, ADD);
    world.play("4");
    world.run(500);
    let (id, _) = world.switchboard.poll_bot_request().unwrap();
    world.act(ANA, Command::Offer { what: Proposal::Takeback });
    world.play("5");
    world.switchboard.handle_answer(world.network.now(), id, Some("1".into()));
    world.act(ANA, Command::Offer { what: Proposal::Draw });
    assert_eq!((world.moves(ANA), world.room(ANA).current.offer), ("5".into(), None));
}

#[test]
fn a_computer_that_was_thinking_at_a_restart_moves_after_it() {
    let mut world = World::opened();
    world.act(ANA, ADD);
    world.play("4");
    world.restart();
    world.run_until(|world| world.moves(ANA).len() == 2);
    assert!(!world.room(ANA).current.position.legal.is_empty());
}

#[test]
fn with_more_than_two_a_computer_takes_a_forfeited_seat_until_the_match_ends() {
    let mut world = World::empty();
    world.open("liars-dice", Some(3));
    let [_, cy] = ["Bo", "Cy"].map(|name| world.join(name));
    world.act(BO, Command::Resign);
    world[cy].leave();
    world.run(61_000);
    world.act(ANA, Command::Claim);
    assert_eq!(world.room(BO).players().filter(|(_, member)| member.computer.is_some()).count(), 2);
    play_out(&mut world);
    world.act(ANA, Command::Start);
    assert_eq!(
        world.room(BO).players().map(|(_, member)| &member.name[..]).collect::<Vec<_>>(),
        ["Ana", "Bo"]
    );
}
