//! Computers in a room's seats.

use stringphone_shared::games::{CATALOGUE, Level, Seat};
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
    for game in CATALOGUE.iter().filter(|game| game.info.has_turns) {
        let mut world = World::empty();
        world.open(game.info.id, Some(2));
        world.act(ANA, ADD);
        play_out(&mut world);
        world.act(ANA, Command::Rematch);
        world.run(1000);
        assert_eq!(
            (world.room(ANA).current.position.moves.len(), world.refusals(ANA)),
            (1, vec![]),
            "{}",
            game.info.id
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
    let (id, _) = world.host.requests.pop_front().unwrap();
    world.act(ANA, Command::Offer { what: Proposal::Takeback });
    world.play("5");
    world.tell_host(Input::Thought(id, Ok(Some("1".into()))));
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
    while world.room(ANA).current.position.to_move != Some(Seat(2)) {
        if let Some(bid) = world.room(ANA).current.position.legal.first().cloned() {
            world.play_all(&bid);
        }
        world.run(1000);
    }
    world.run(62_000);
    world.act(ANA, Command::Claim);
    assert_eq!(world.room(BO).players().filter(|(_, member)| member.computer.is_some()).count(), 2);
    play_out(&mut world);
    world.act(ANA, Command::Start);
    assert_eq!((world.players(BO), world.room(BO).members.len()), (vec!["Bo", "Ana"], 3));
}

#[test]
fn everyone_is_told_of_a_stand_in_and_the_history_keeps_who_made_each_move() {
    let mut world = World::with("liars-dice", Some(3), 2);
    world.play_all("1x1 1x2 1x3");
    world.act(BO, Command::Resign);
    let told =
        |handover: &Handover| (handover.seat, handover.ply, handover.name.clone(), handover.cause);
    let expected = [(Seat(1), 3, "Bo".to_string(), Ending::Resigned)];
    assert!(
        [ANA, BO, CY].iter().all(|&guest| world
            .room(guest)
            .current
            .handovers
            .iter()
            .map(told)
            .eq(expected.clone()))
    );

    let [stand_in, cy] = [1, 2].map(|seat| world.room(ANA).current.players[seat]);
    assert_eq!(world.ask(ANA, Command::Remove { member: stand_in }), [Reason::NotAllowed]);
    world.act(ANA, Command::Remove { member: cy });
    assert_eq!(world.stage(ANA), (1, Status::Playing));
    play_out(&mut world);
    let removal = (Seat(2), 3, "Cy".to_string(), Ending::Removed);
    assert!(
        world.history(ANA, None)[0]
            .handovers
            .iter()
            .map(told)
            .eq(expected.into_iter().chain([removal]))
    );
    world.act(ANA, Command::Start);
    assert_eq!((world.players(ANA), world.stage(ANA)), (vec!["Bo", "Ana"], (2, Status::Playing)));
}

#[test]
fn a_player_who_is_out_holds_nobody_up() {
    let mut world = World::with("liars-dice", Some(3), 2);
    // Whoever bids all the dice as sixes loses one, and must bid again.
    for dice in (11..=15).rev() {
        world.play_all(&format!("{dice}x6 liar"));
    }
    assert_eq!(world.room(BO).current.position.view["counts"][0], 0);
    assert_eq!(world.ask(ANA, Command::Resign), [Reason::NotAllowed]);
    world[ANA].leave();
    world.run(120_000);
    let (room, ana) = (world.room(BO), &world.room(BO).members[0]);
    assert_eq!((ana.present, ana.overdue, ana.overdue_in, room.claim), (false, false, None, None));
}

#[test]
fn a_friend_who_finds_the_opener_playing_the_computer_can_be_played_at_once() {
    for game in ["connect4", "worm"] {
        let mut world = World::with(game, Some(2), 0);
        world.act(ANA, ADD);
        assert_eq!(
            (&world.room(ANA).next, world.room(ANA).allows(&Command::Start)),
            (&None, false)
        );
        world.join("Bo");
        assert_eq!(world.next_players(ANA), ["Ana", "Bo"]);
        world.act(ANA, Command::Start);
        assert_eq!((world.players(BO), world.stage(BO)), (vec!["Ana", "Bo"], (2, Status::Playing)));
        assert!(
            world
                .room(BO)
                .members
                .iter()
                .all(|member| member.computer.is_none() && member.wins == 0)
        );
    }
}
