//! Moves, verdicts, results and rematches.

use stringphone_shared::games::Seat;
use stringphone_shared::physical::sim::Conditions;
use stringphone_shared::room::*;

use crate::world::*;

fn shown_moves(world: &World, guest: usize) -> String {
    world[guest].shown().unwrap().current.position.moves.concat()
}

fn wins(world: &World, guest: usize) -> Vec<u32> {
    world.room(guest).members.iter().map(|member| member.wins).collect()
}

#[test]
fn a_move_shows_at_once_and_is_then_confirmed_to_all() {
    let mut world = World::playing();
    world[ANA].play(" 4 ").unwrap();
    assert_eq!((shown_moves(&world, ANA), world.moves(ANA)), ("4".into(), "".into()));
    world.run(100);
    assert_eq!((world.moves(ANA), world.moves(BO)), ("4".into(), "4".into()));
    assert!(world[ANA].is_settled());
}

#[test]
fn wrong_moves_are_refused_and_disturb_nobody() {
    let mut world = World::opened();
    world[ANA].play("4").unwrap();
    world.run(100);
    assert_eq!(world.refusals(ANA), [Reason::WrongStage]);

    world.join("Bo");
    let cy = world.join("Cy");
    world.play("444444");
    for (guest, text, reason) in [
        (BO, "1", Reason::NotYourTurn),
        (cy, "1", Reason::NotSeated),
        (ANA, "4", Reason::IllegalMove),
        (ANA, "8", Reason::IllegalMove),
        (ANA, "e2e4", Reason::IllegalMove),
    ] {
        world[guest].play(text).unwrap();
        assert_eq!(shown_moves(&world, guest), "444444");
        world.run(100);
        for other in [ANA, BO, cy] {
            assert_eq!(world.refusals(other), Vec::from_iter((other == guest).then_some(reason)));
            assert_eq!(world.moves(other), "444444");
        }
    }
}

#[test]
fn wins_draws_and_resignations_make_a_running_score() {
    let mut world = World::playing();
    let rematch = |world: &mut World| {
        world[ANA].act(Command::Rematch).unwrap();
        world[BO].act(Command::Rematch).unwrap();
        world.run(100);
    };
    world.play("1212121");
    assert_eq!(world.room(BO).current.winners, [Seat(0)]);
    rematch(&mut world);
    world.play("121212212121343434434343565656656565777777");
    rematch(&mut world);
    world[ANA].act(Command::Resign).unwrap();
    world.run(100);
    let current = &world.room(BO).current;
    assert_eq!(
        (current.status, current.ending, &current.winners[..]),
        (Status::Over, Some(Ending::Resigned), &[Seat(1)][..])
    );
    assert_eq!((wins(&world, ANA), world.room(ANA).draws), (vec![1, 1], 1));
}

#[test]
fn rematch_taps_that_cross_or_repeat_start_one_match() {
    let mut world = World::playing();
    let cy = world.join("Cy");
    world.play("1212121");
    world[ANA].act(Command::Rematch).unwrap();
    world[BO].act(Command::Rematch).unwrap();
    world[BO].act(Command::Rematch).unwrap();
    world.run(500);
    for (guest, seat) in [(ANA, Some(Seat(1))), (BO, Some(Seat(0))), (cy, None)] {
        let current = &world.room(guest).current;
        assert_eq!((current.number, current.status, current.seat), (2, Status::Playing, seat));
        assert!(world.room(guest).next.is_none() && world.refusals(guest).is_empty());
    }
}

#[test]
fn a_move_cut_off_on_its_way_or_before_its_answer_is_applied_once() {
    for (up, down) in [(CUT, GOOD), (GOOD, CUT)] {
        let mut world = World::playing();
        world.set_path(ANA, up, down);
        world[ANA].play("4").unwrap();
        world[ANA].act(Command::Say { text: "there".into() }).unwrap();
        world.run(30_000);
        assert_eq!(shown_moves(&world, ANA), "4");
        world.set_path(ANA, GOOD, GOOD);
        world.run_until(|world| world[ANA].is_settled());
        for guest in [ANA, BO] {
            assert_eq!((world.moves(guest), world[guest].chat().len()), ("4".into(), 1));
            assert_eq!(world.refusals(guest), []);
        }
    }
}

#[test]
fn a_move_that_came_too_late_is_withdrawn() {
    let mut world = World::playing();
    world.set_path(ANA, CUT, CUT);
    world[ANA].play("4").unwrap();
    world[BO].act(Command::Resign).unwrap();
    world.run(20_000);
    world.set_path(ANA, GOOD, GOOD);
    world.run_until(|world| world[ANA].is_settled());
    assert_eq!(
        (shown_moves(&world, ANA), world.refusals(ANA)),
        ("".into(), vec![Reason::WrongStage])
    );
}

#[test]
fn a_thin_guest_sees_what_a_full_one_works_out() {
    let mut world = World::opened();
    world.call(&[], Visit::Join(world.code()), None);
    world.run(300);
    for column in ["4", "4", "3", "3", "2", "2", "1"] {
        world.play(column);
        let (full, thin) = (&world.room(ANA).current.position, &world.room(BO).current.position);
        assert_eq!((&full.view, full.to_move), (&thin.view, thin.to_move));
    }
    assert_eq!(world.room(BO).current.status, Status::Over);
}

#[test]
fn a_players_arrow_reaches_the_others_and_is_not_recorded() {
    let mut world = World::playing();
    let cy = world.join("Cy");
    let recorded = world.journal.len();
    world[ANA].point("3");
    world[cy].point("7");
    world.run(100);
    for guest in [BO, cy] {
        assert_eq!(world[guest].pointers(), [Some("3".into()), None]);
    }
    assert_eq!(world.journal.len(), recorded);
}

#[test]
fn boards_and_chat_agree_through_loss_cuts_and_restarts() {
    let bad = Conditions {
        delay_ms: 80,
        jitter_ms: 40,
        loss_percent: 30,
        duplicate_percent: 20,
        reorder_percent: 20,
        stall_percent: 2,
        stall_ms: 1500,
    };
    for seed in 0..100 {
        let mut world = World::new(bad, Limits::default(), seed);
        world.open("connect4", None);
        world.join("Bo");
        // An `open` that was repeated leaves an empty room behind.
        let code = world.code();
        let (mut played, mut said) = (String::new(), 0);
        while world.room(ANA).current.status != Status::Over {
            let guest = world.random.below(2) as usize;
            let legal = world[guest].shown().unwrap().current.position.legal.clone();
            match world.random.below(40) {
                0 => world.lose_socket(guest),
                1 => {
                    world.journal.retain(|record| record.room == code);
                    world.restart();
                }
                2 if said < 40 => {
                    said +=
                        usize::from(world[guest].act(Command::Say { text: "hello".into() }).is_ok())
                }
                _ => played.extend(
                    world
                        .random
                        .pick(&legal)
                        .cloned()
                        .filter(|column| world[guest].play(column).is_ok()),
                ),
            }
            world.run(200);
        }
        world.run_until(|world| {
            world.guests.iter().all(|guest| guest.is_settled() && guest.chat().len() >= said)
                && world.moves(BO) == played
        });
        world.run(10_000);
        for guest in [ANA, BO] {
            assert_eq!(
                (world.moves(guest), world[guest].chat().len()),
                (played.clone(), said),
                "seed {seed}"
            );
            assert_eq!(
                (world.room(guest).members.len(), world.refusals(guest)),
                (2, vec![]),
                "seed {seed}"
            );
        }
    }
}
