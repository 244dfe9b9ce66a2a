//! The host keeps the clocks, and is fair about lag and about its own downtime.

use std::time::Duration;

use stringphone_shared::games::stock::chess::{Chess, Uci};
use stringphone_shared::games::{Seat, Turn, TurnGame};
use stringphone_shared::physical::Node;
use stringphone_shared::physical::sim::Conditions;
use stringphone_shared::room::*;

use crate::world::*;

/// Both have moved once, so Ana's clock has just started.
pub fn timed(clock: &str) -> World {
    let (mut world, visit) = (World::empty(), Visit::Open { game: "connect4".into(), seats: None });
    let entrant = Entrant { clock: clock.parse().ok(), ..Entrant::named(Some("Ana".into())) };
    world.call_as(world.games, visit, entrant);
    world.run_until(|world| world[ANA].confirmed().is_some());
    world.join("Bo");
    world.run(50_000);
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
    world.host.handle_timeout(woken);
    world.run(1000);
    world.play("2");
    assert!(left(&world)[1] >= 58, "{:?}", world.room(ANA));
}

#[test]
fn a_running_clock_stands_still_while_the_store_is_down() {
    let mut world = timed("1+0");
    world.run(10_000);
    world.tell_host(Input::StoreDown(true));
    world.run(120_000);
    world.tell_host(Input::StoreDown(false));
    world.run(100);
    assert_eq!((world.stage(BO), left(&world)), ((1, Status::Playing), vec![50, 60]));
    world.run(51_000);
    assert_eq!(world.room(BO).current.ending, Some(Ending::OutOfTime));
}

#[test]
fn a_timed_or_quick_match_is_called_off_if_a_first_move_does_not_come() {
    for (is_quick, moves) in [(false, ""), (false, "4"), (true, ""), (true, "4")] {
        let mut world = World::empty();
        if is_quick {
            (0..2).for_each(|_| _ = world.visit(Visit::Quick("connect4".into()), None));
        } else {
            world.open("connect4", None);
            world.act(
                ANA,
                Command::Propose {
                    options: Default::default(),
                    game: "connect4".into(),
                    seats: None,
                    clock: "5+0".parse().ok(),
                },
            );
            world.join("Bo");
        }
        world.play(moves);
        assert_eq!(world.room(BO).current.called_off_in, Some(60_000));
        world.run(59_000);
        assert_eq!(world.stage(BO), (1, Status::Playing));
        world.run(2000);
        let room = world.room(BO);
        assert_eq!((room.current.ending, room.draws), (Some(Ending::CalledOff), 0));
        assert!(room.members.iter().all(|member| member.wins == 0));
    }
    let mut world = timed("5+0");
    world.run(120_000);
    assert_eq!(
        (world.stage(BO), world.room(BO).current.called_off_in),
        ((1, Status::Playing), None)
    );
}

/// Ana and Bo are about to play chess.
fn chess(clock: &str) -> World {
    let mut world = World::empty();
    world.open("chess", None);
    world.act(
        ANA,
        Command::Propose {
            options: Default::default(),
            game: "chess".into(),
            seats: None,
            clock: clock.parse().ok(),
        },
    );
    world.join("Bo");
    world
}

/// Plays a move that takes a piece, if White is to move and can, or else any that keeps the match going.
fn plunder(world: &mut World) {
    let room = world.room(ANA).current.position.clone();
    let mut game = Chess::new(2);
    room.moves.iter().for_each(|text| game.play(text.parse().unwrap()));
    let pieces = |game: &Chess| game.view(None).squares.matches(char::is_alphabetic).count();
    let rank = |uci: &Uci| {
        let mut next = game.clone();
        next.play(*uci);
        let takes = pieces(&next) < pieces(&game);
        (
            matches!(next.turn(), Turn::Of(_)),
            takes == (room.to_move == Some(Seat(0))),
            world.random.below(1000),
        )
    };
    let chosen = game
        .legal_moves()
        .iter()
        .map(rank)
        .zip(game.legal_moves())
        .max_by_key(|pair| pair.0)
        .unwrap()
        .1;
    world.play_all(&chosen.to_string());
}

#[test]
fn running_out_of_time_against_a_bare_king_is_a_draw() {
    for (flagged, winners, draws) in [(Seat(0), vec![], 1), (Seat(1), vec![Seat(0)], 0)] {
        let mut world = chess("5+0");
        let is_ready = |position: &Position| {
            position.to_move == Some(flagged)
                && position.view["squares"].as_str().unwrap().matches(char::is_lowercase).count()
                    == 1
        };
        while !is_ready(&world.room(ANA).current.position) {
            plunder(&mut world);
        }
        world.run(301_000);
        let room = world.room(BO);
        assert_eq!(
            (room.current.ending, &room.current.winners, room.draws),
            (Some(Ending::OutOfTime), &winners, draws)
        );
    }
}

#[test]
fn a_clock_adds_little_to_what_a_player_is_sent() {
    let mut world = chess("5+3");
    let before = world.traffic(BO).1;
    (0..80).for_each(|_| plunder(&mut world));
    let bytes = world.traffic(BO).1 - before;
    assert!(world.room(BO).current.position.moves.len() == 80 && bytes < 20_000, "{bytes} bytes");
    let thin = world.call(&[], Visit::Join(world.code()), None);
    world.run(1000);
    plunder(&mut world);
    assert_eq!(world.room(BO).current.clocks, world.room(thin).current.clocks);
}
