//! Who has a couch game's controllers, and how their presses reach the screen.

use serde_json::json;
use stringphone_shared::Random;
use stringphone_shared::games::{Button, Game, Info, Seat};
use stringphone_shared::link::Delivery;
use stringphone_shared::physical::sim::Conditions;
use stringphone_shared::room::*;

use crate::world::*;

const GAMES: &[Game] = &[Game::web(Info { controllers: 2, ..Info::web("pong", "Pong", 0..=0, 1) })];
const SCREEN: usize = 1;
const UP: Control = Control::Button(Button::Up);

fn add_screen(world: &mut World) -> usize {
    let screen = world.call_as(
        GAMES,
        Visit::Join(world.code()),
        Entrant { is_screen: true, ..Entrant::default() },
    );
    world.run(500);
    screen
}

struct Couch {
    world: World,
    pad: Pad,
    pads: Pads,
    heard: Vec<PadEvent>,
}

impl Couch {
    fn new(seed: u64) -> Self {
        let mut world = World { games: GAMES, ..World::new(GOOD, Limits::default(), seed) };
        world.restart();
        world.open("pong", None);
        add_screen(&mut world);
        let mut couch = Self {
            world,
            pad: Pad::new(1, Random::seeded(seed)),
            pads: Pads::new(1),
            heard: Vec::new(),
        };
        couch.run(100);
        couch
    }

    fn run(&mut self, millis: u64) {
        for _ in 0..millis.div_ceil(4) {
            let now = self.world.network.now();
            self.pad
                .poll_message(now)
                .iter()
                .for_each(|message| self.world[ANA].send(Delivery::Latest, message));
            self.world.run(4);
            std::iter::from_fn(|| self.world[SCREEN].poll_event())
                .for_each(|event| self.pads.handle_event(now, &event));
            self.pads.handle_timeout(now);
            self.heard
                .extend(std::iter::from_fn(|| self.pads.poll_event()).map(|(_, event)| event));
        }
    }
}

#[test]
fn no_press_is_lost_or_doubled_however_short() {
    for seed in 0..10 {
        let (mut couch, mut random) = (Couch::new(seed), Random::seeded(seed));
        let bad = Conditions {
            loss_percent: 20,
            duplicate_percent: 20,
            reorder_percent: 20,
            jitter_ms: 30,
            ..GOOD
        };
        [ANA, SCREEN].into_iter().for_each(|guest| couch.world.set_path(guest, bad, bad));
        for is_down in [true, false].repeat(100) {
            couch.pad.set(UP, is_down);
            couch.run(*random.pick(&[0, 0, 5, 30, 200, 1200]).unwrap());
        }
        couch.run(2500);
        assert_eq!(
            couch.heard,
            [PadEvent::Press(UP, true), PadEvent::Press(UP, false)].repeat(100)
        );
    }
}

#[test]
fn a_silent_phone_lets_go_within_a_second_and_its_stale_presses_are_dropped() {
    let mut couch = Couch::new(1);
    couch.pad.set(UP, true);
    couch.run(5000);
    couch.world.set_path(ANA, CUT, CUT);
    couch.run(900);
    assert_eq!(couch.heard, [PadEvent::Press(UP, true), PadEvent::Press(UP, false)]);
    [false, true, false].into_iter().for_each(|is_down| couch.pad.set(UP, is_down));
    couch.run(3000);
    couch.world.set_path(ANA, GOOD, GOOD);
    couch.run(8000);
    assert_eq!(couch.heard.len(), 2);
}

#[test]
fn controllers_and_the_screen_are_kept_through_a_reload_and_passed_on_after_an_absence() {
    let world = &mut Couch::new(1).world;
    let stands = |world: &World| {
        let view = &world.room(ANA).current.position.view;
        json!([view["screen"], view["holders"]])
    };
    assert_eq!(stands(world), json!([2, [1, null]]));
    let (bo, cy, _) = (world.join("Bo"), world.join("Cy"), add_screen(world));
    [bo, SCREEN].into_iter().for_each(|guest| world[guest].leave());
    world.run(5000);
    let (bo, screen) = (world.resume(bo), world.resume(SCREEN));
    world.restart();
    world.run(20_000);
    assert_eq!(stands(world), json!([2, [1, 3]]));

    let swap = Command::GiveSeat { seat: Seat(0), member: MemberId(3) };
    assert_eq!(world.ask(cy, swap.clone()), [Reason::NotAllowed]);
    world.act(ANA, swap);
    assert_eq!(stands(world), json!([2, [3, 1]]));
    [bo, screen].into_iter().for_each(|guest| world[guest].leave());
    world.run(11_000);
    assert_eq!(stands(world), json!([5, [4, 1]]));
}
