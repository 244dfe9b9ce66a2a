//! A fault in a game stays in that game, and the conformance kit finds it first.

use stringphone_shared::games::{Game, Level, stock::connect4::Connect4};
use stringphone_shared::kit;
use stringphone_shared::room::*;

use crate::words::Words;
use crate::world::*;

const fn beside_connect4<const FAULT: char>() -> &'static [Game] {
    const { &[Game::moves::<Words<FAULT>>(), Game::turns::<Connect4>()] }
}

#[test]
fn a_panic_ends_its_match_with_a_report_and_no_restart_repeats_it() {
    let cases: [(_, fn(&mut World), _); 4] = [
        (
            beside_connect4::<'p'>(),
            |world| world[BO].play("Boom").unwrap(),
            r#""next_move":"Boom""#,
        ),
        (
            beside_connect4::<'v'>(),
            |world| world[BO].play("two").unwrap(),
            r#""moves":["one","two"]"#,
        ),
        (beside_connect4::<'t'>(), |world| world.run(30_000), "it ran out"),
        (beside_connect4::<'b'>(), |_| {}, "it lost its mind"),
    ];
    for (games, provoke, words) in cases {
        let mut world = World::hosting(games);
        world.open("words", Some(2));
        if words.contains("mind") {
            world.act(ANA, Command::AddComputer { level: Level::Hard });
        }
        world.join("Bo");
        let other = world.open("connect4", None);
        world.visit(Visit::Join(world.room(other).room), None);
        let _ = world[ANA].play("one");
        world.run(300);
        provoke(&mut world);
        world.run(2000);

        assert_eq!(world.room(ANA).current.ending, Some(Ending::Fault), "{words}");
        let report = world.host.faults.pop_front().unwrap();
        assert!(report.starts_with("words: ") && report.contains(words), "{report}");
        world.restart();
        world[other].play("4").unwrap();
        world.run(30_000);
        assert_eq!((world.host.faults.pop_front(), world.moves(other + 1)), (None, "4".into()));
        world.switch_to("connect4");
        assert_eq!(world.stage(BO), (2, Status::Playing), "{words}");
    }
}

#[test]
fn a_game_that_cannot_begin_leaves_the_host_standing() {
    let mut world = World::hosting(beside_connect4::<'n'>());
    world.open("words", None);
    assert!(world.host.faults.pop_front().unwrap().contains("it cannot begin"));
    let other = world.open("connect4", None);
    assert_eq!(world.stage(other), (1, Status::Waiting));
}

#[test]
fn stored_moves_that_now_panic_close_the_match_once() {
    let mut world = World::hosting(beside_connect4::<'-'>());
    world.open("words", Some(2));
    world.join("Bo");
    world[ANA].play("Boom").unwrap();
    world.run(300);
    world.games = beside_connect4::<'p'>();
    for is_first in [true, false] {
        world.restart();
        world.run(30_000);
        assert_eq!(world.room(BO).current.ending, Some(Ending::Fault));
        assert_eq!(world.host.faults.pop_front().is_some(), is_first);
    }
}

#[test]
fn the_kit_passes_a_sound_game_and_names_what_is_wrong_with_a_broken_one() {
    assert_eq!(kit::check(&beside_connect4::<'-'>()[0]), Ok(()));
    for (games, words) in [
        (beside_connect4::<'l'>(), "shows in the view of seat 1"),
        (beside_connect4::<'s'>(), "is stuck: `time_up` does not end it"),
        (beside_connect4::<'c'>(), "panics, where `check` should refuse it"),
        (beside_connect4::<'v'>(), "it cannot be seen"),
    ] {
        let fault = kit::check(&games[0]).unwrap_err().to_string();
        assert!(fault.contains(words), "{fault}");
    }
}
