//! What an author's game can be: one that people drop into, with floats, that a team loses, or that opens with a shuffle.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use stringphone_shared::games::*;
use stringphone_shared::room::*;
use stringphone_shared::{Random, kit};

use crate::world::*;

/// Whoever is present bails, and the boat sinks all the same.
#[derive(Clone, Serialize, Deserialize)]
struct Boat {
    crew: Vec<bool>,
    bailed: f64,
    tick: u32,
}

impl TickGame for Boat {
    const ID: &'static str = "boat";
    const TITLE: &'static str = "Boat";
    const SEATS: RangeInclusive<u8> = 1..=3;
    const TICK: Duration = Duration::from_millis(50);
    const HOLDS_INPUT: bool = true;
    const DROP_IN: bool = true;

    type Input = Held;

    fn new(seats: u8) -> Self {
        Self { crew: vec![false; seats.into()], bailed: 0.1, tick: 0 }
    }

    fn set_present(&mut self, seat: Seat, is_present: bool) {
        self.crew[seat.index()] = is_present;
    }

    fn step(&mut self, inputs: &[Option<Held>], _: Option<u32>) {
        assert_eq!(inputs.len(), 3);
        self.tick += 1;
        self.bailed = (self.bailed / 7.0
            + self.crew.iter().filter(|&&is_there| is_there).count() as f64
            + f64::from(self.tick))
        .sqrt();
    }

    fn outcome(&self) -> Option<Vec<Seat>> {
        (self.tick >= 900).then(Vec::new)
    }

    fn standings(&self) -> Option<Standings> {
        Some(Standings::lost(3))
    }

    fn legal_inputs(&self, _: Seat) -> Vec<Held> {
        vec![Held::default()]
    }

    fn computer_input(&self, _: Seat, _: &mut Random) -> Option<Held> {
        None
    }
}

/// A heap of a size that chance decides, from which each takes one.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Heap(Option<u8>);

impl TurnGame for Heap {
    const ID: &'static str = "heap";
    const TITLE: &'static str = "Heap";
    const SEATS: RangeInclusive<u8> = 2..=2;
    const SECRETS: bool = true;

    type Move = u8;
    type View = Self;

    fn new(_: u8) -> Self {
        Self(None)
    }

    fn turn(&self) -> Turn {
        match self.0 {
            None => Turn::Chance,
            Some(0) => Turn::Over { winners: vec![Seat(1)] },
            Some(left) => Turn::Of(Seat(left % 2)),
        }
    }

    fn deal(&mut self, random: &mut Random) {
        self.0 = Some(10 + 2 * random.below(100) as u8);
    }

    fn legal_moves(&self) -> Vec<u8> {
        vec![1]
    }

    fn play(&mut self, _: u8) {
        self.0 = self.0.map(|left| left - 1);
    }

    fn view(&self, _: Option<Seat>) -> Self {
        self.clone()
    }
}

impl fmt::Display for Boat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bailed.fmt(f)
    }
}

impl fmt::Display for Heap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}

static GAMES: [Game; 2] = [Game::ticks::<Boat>(), Game::turns::<Heap>()];

fn started_alone() -> World {
    let mut world = World::hosting(&GAMES);
    world.open("boat", None);
    world.act(ANA, Command::Start);
    world
}

fn crew(world: &mut World) -> Vec<bool> {
    world.run(2000);
    assert!(
        std::iter::from_fn(|| world[BO].poll_event())
            .all(|event| !matches!(event, Event::Desynced))
    );
    world[BO].live().unwrap().confirmed.state::<Boat>().unwrap().crew.clone()
}

#[test]
fn people_come_and_go_in_mid_round_and_nobody_waits_for_them() {
    let mut world = started_alone();
    world.run(1000);
    world.call(&GAMES, Visit::Join(world.code()), Some("Bo"));
    assert_eq!(crew(&mut world), [true, true, false]);
    world.join("Cy");
    world.join("Dan");
    world[ANA].leave();
    assert_eq!(
        (crew(&mut world), world.players(BO)),
        (vec![false, true, true], vec!["Ana", "Bo", "Cy"])
    );
    world.run(10_000);
    assert_eq!((crew(&mut world), world.players(BO)), (vec![true; 3], vec!["Dan", "Bo", "Cy"]));
}

#[test]
fn a_team_that_loses_has_no_draw_and_no_points() {
    let mut world = started_alone();
    world.join("Bo");
    world.run_until(|world| world.stage(BO).1 == Status::Over);
    let room = world.room(BO);
    assert_eq!(
        (room.current.standings.clone(), room.draws, room.members[0].points),
        (Some(Standings::lost(2)), 0, 0)
    );
}

#[test]
fn exact_floats_pass_the_kit_which_names_a_field_that_differs_elsewhere() {
    kit::check(&GAMES[0]).unwrap();
    kit::check_record::<Boat>(&kit::check_rollback::<Boat>(2, 1).unwrap()).unwrap();
    let mut elsewhere: Vec<_> = kit::trace(&GAMES[0]).collect();
    kit::check_trace(&GAMES[0], elsewhere.clone()).unwrap();
    elsewhere[40]["bailed"] = elsewhere[40]["bailed"].as_f64().unwrap().next_up().into();
    let fault = kit::check_trace(&GAMES[0], elsewhere).unwrap_err().to_string();
    assert!(
        fault.contains("after 41 steps: `state.bailed` is") && fault.contains("libm"),
        "{fault}"
    );
}

#[test]
fn an_opening_shuffle_leaves_takebacks_and_draws() {
    let mut world = World::hosting(&GAMES);
    world.open("heap", None);
    world.join("Bo");
    let dealt = world.room(BO).current.position.view.clone();
    world.play("1");
    for what in [Proposal::Takeback, Proposal::Draw] {
        world.act(ANA, Command::Offer { what });
        world.act(BO, Command::Accept { what });
    }
    let current = &world.room(BO).current;
    assert_eq!((&current.position.view, current.ending), (&dealt, Some(Ending::Agreed)));
}
