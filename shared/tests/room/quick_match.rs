//! Strangers who wait for the same game.

use std::ops::RangeInclusive;

use stringphone_shared::Random;
use stringphone_shared::games::{CATALOGUE, Game, Seat, Turn, TurnGame};
use stringphone_shared::room::*;

use crate::world::*;

fn seek(world: &mut World) -> usize {
    world.visit(Visit::Quick("othello".into()), None)
}

fn are_playing(world: &World, guests: &[usize]) -> bool {
    let room = world.room(guests[0]).room;
    let plays_there = |snapshot: &Snapshot| {
        (snapshot.room, snapshot.current.status) == (room, Status::Playing)
            && snapshot.current.seat.is_some()
    };
    guests.iter().all(|&guest| plays_there(world.room(guest)))
}

#[test]
fn strangers_who_want_the_same_game_are_paired_even_if_they_ask_at_once() {
    let mut world = World::opened();
    let guests = ["chess", "connect4", "Chess", "chess", "connect4"]
        .map(|game| world.call(CATALOGUE, Visit::Quick(game.into()), None));
    world.run(1000);
    assert!(
        are_playing(&world, &[guests[0], guests[2]])
            && are_playing(&world, &[guests[1], guests[4]])
    );
    assert_eq!([ANA, guests[3]].map(|guest| world.room(guest).members.len()), [1, 1]);
}

#[test]
fn nobody_is_paired_with_a_stranger_who_has_left_or_has_taken_the_computer() {
    let mut world = World::empty();
    let gone = seek(&mut world);
    world[gone].leave();
    let busy = seek(&mut world);
    world.act(busy, Command::AddComputer { level: Default::default() });
    let third = seek(&mut world);
    assert_eq!(world.room(third).members.len(), 1);
}

#[test]
fn a_stranger_sees_neither_the_talk_nor_the_matches_of_the_last_one() {
    let mut world = World::empty();
    let [ana, bo] = [(); 2].map(|()| seek(&mut world));
    world.act(bo, Command::Say { text: "my number is 555".into() });
    world.act(bo, Command::Resign);
    world.act(ana, Command::Remove { member: world.room(bo).you });
    let cy = seek(&mut world);
    assert!(are_playing(&world, &[ana, cy]));
    assert!(world[cy].chat().is_empty() && world.history(cy, None).is_empty());
    world.act(cy, Command::Say { text: "hello".into() });
    assert_eq!(world[ana].chat().iter().map(|line| &line.text).collect::<Vec<_>>(), ["hello"]);
}

#[test]
fn two_who_wait_side_by_side_are_brought_together() {
    for talkers in [&[][..], &[0], &[1], &[0, 1]] {
        let mut world = World::empty();
        let ana = seek(&mut world);
        world.act(ana, Command::Rename { name: "Ana".into() });
        talkers
            .iter()
            .filter(|&&guest| guest == ana)
            .for_each(|_| world.act(ana, Command::Say { text: "hello?".into() }));
        world.set_path(ana, CUT, CUT);
        world.run(20_000);
        let bo = seek(&mut world);
        talkers
            .iter()
            .filter(|&&guest| guest == bo)
            .for_each(|_| world.act(bo, Command::Say { text: "hello?".into() }));
        assert_eq!(world.stage(bo).1, Status::Waiting);
        world.set_path(ana, GOOD, GOOD);
        world.run(8000);
        assert!(
            are_playing(&world, &[ana, bo]) && world.players(bo).contains(&"Ana"),
            "{talkers:?}"
        );
        assert!(world[ana].chat().is_empty() && world[bo].chat().is_empty());

        world.restart();
        world.run(8000);
        world.play_all("d3");
        assert_eq!([ana, bo].map(|guest| world.moves(guest)), ["d3"; 2]);
    }
}

#[test]
fn two_tabs_of_one_browser_are_not_paired_with_each_other() {
    let mut world = World::empty();
    let tabs = [(); 2].map(|()| {
        let entrant = Entrant { device: "7".repeat(32).parse().ok(), ..Entrant::default() };
        let tab = world.call_as(CATALOGUE, Visit::Quick("othello".into()), entrant);
        world.run(1000);
        tab
    });
    assert_eq!(tabs.map(|tab| world.stage(tab).1), [Status::Waiting; 2]);
    for tab in tabs {
        let stranger = seek(&mut world);
        assert!(are_playing(&world, &[tab, stranger]));
    }
}

/// A game for three or more, which never gets past its first move.
#[derive(Clone)]
struct Trio;

impl TurnGame for Trio {
    const ID: &'static str = "trio";
    const TITLE: &'static str = "Trio";
    const SEATS: RangeInclusive<u8> = 3..=5;
    type Move = u8;
    type View = u8;

    fn new(_seats: u8) -> Self {
        Self
    }

    fn turn(&self) -> Turn {
        Turn::Of(Seat(0))
    }

    fn legal_moves(&self) -> Vec<u8> {
        vec![1]
    }

    fn play(&mut self, _: u8) {}

    fn view(&self, _: Option<Seat>) -> u8 {
        0
    }
}

#[test]
fn a_game_that_needs_three_starts_with_three() {
    const GAMES: &[Game] = &[Game::turns::<Trio>()];
    let mut world = World::empty();
    world.host = Driven::new(GAMES, Limits::default(), Random::seeded(1));
    let seek = |world: &mut World| world.visit(Visit::Quick("trio".into()), None);
    let [ana, bo] = [(); 2].map(|()| seek(&mut world));
    world.act(ana, Command::Say { text: "one more".into() });
    assert_eq!((world.stage(bo).1, world[bo].chat().len()), (Status::Waiting, 1));
    let cy = seek(&mut world);
    assert!(are_playing(&world, &[ana, bo, cy]) && world[cy].chat().is_empty());
}
