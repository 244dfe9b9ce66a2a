//! Held input at 60 Hz, in air hockey.

use std::collections::BTreeMap;

use stringphone_shared::games::stock::air_hockey::{Aim, AirHockey, Vector};
use stringphone_shared::games::{Level, Seat, TickGame};
use stringphone_shared::physical::sim::Conditions;
use stringphone_shared::room::*;

use crate::world::*;

/// A round trip of 100 ms, with 2% loss.
const MOBILE: Conditions = Conditions { delay_ms: 50, jitter_ms: 10, loss_percent: 2, ..GOOD };

/// Ana and Bo play, and Cy watches from beside the host.
struct Rink {
    world: World,
    checksums: BTreeMap<u32, u32>,
    desyncs: u32,
}

impl Rink {
    fn new(conditions: Conditions) -> Self {
        let mut world = World::with("air-hockey", None, 2);
        [ANA, BO].into_iter().for_each(|guest| world.set_path(guest, conditions, conditions));
        Self { world, checksums: BTreeMap::new(), desyncs: 0 }
    }

    fn live(&self, guest: usize) -> &Live {
        self.world[guest].live().unwrap()
    }

    fn truth(&self) -> &AirHockey {
        self.live(CY).confirmed.state().unwrap()
    }

    fn steer(&mut self, guest: usize, aim: Aim) {
        let now = self.world.time_of(guest);
        self.world[guest].steer(now, &aim.to_string()).unwrap();
    }

    /// These guests drag without a pause, on screens of 120 Hz. No guest may be refused, or disagree.
    fn play(&mut self, players: &[usize], millis: u64) {
        for _ in 0..millis / 8 {
            for &guest in players {
                let shown: AirHockey = self.live(guest).shown.state().cloned().unwrap();
                let aim = shown.computer_input(Seat(guest as u8), &mut self.world.random);
                self.steer(guest, aim.unwrap());
            }
            self.world.run(8);
            for guest in [ANA, BO, CY] {
                while let Some(event) = self.world[guest].poll_event() {
                    match event {
                        Event::Ticked(state) => assert_eq!(
                            *self.checksums.entry(state.tick).or_insert(state.checksum()),
                            state.checksum()
                        ),
                        Event::Desynced => self.desyncs += 1,
                        Event::Refused(refusal) => panic!("{refusal:?}"),
                        _ => {}
                    }
                }
            }
        }
    }
}

#[test]
fn the_newest_input_lasts_until_it_changes_also_through_a_pause() {
    let mut rink = Rink::new(MOBILE);
    (0..20).for_each(|step| rink.steer(ANA, Aim(Vector { x: 100 * step, y: 3000 })));
    rink.play(&[], 1000);
    assert_eq!(rink.truth().table.mallets[0], Vector { x: 1900, y: 3000 });

    rink.world.set_path(ANA, CUT, MOBILE);
    rink.steer(ANA, Aim(Vector { x: -3000, y: 6000 }));
    rink.play(&[], 2500);
    rink.world.set_path(ANA, MOBILE, MOBILE);
    rink.play(&[], 5000);
    assert_eq!(rink.truth().table.mallets[0], Vector { x: -3000, y: 6000 });

    rink.world.exchange(0, serde_json::json!({"type": "join", "room": rink.world.code()}));
    rink.play(&[], 1000);
    let news = rink.world.heard(0).into_iter().rfind(|message| message["type"] == "ticks").unwrap();
    assert!(
        news["inputs"].as_array().unwrap().iter().any(|held| held[1] == 0 && held[2] == "-300,600"),
        "{news}"
    );
}

#[test]
fn a_drag_keeps_within_the_rate_limit_and_the_mallet_is_where_its_player_saw_it() {
    let mut rink = Rink::new(MOBILE);
    rink.play(&[ANA, BO], 3000);
    let (mut seen, mut errors) = (BTreeMap::new(), Vec::new());
    for _ in 0..2500 {
        rink.play(&[ANA, BO], 8);
        let mallet = |state: &TickState| state.state::<AirHockey>().unwrap().table.mallets[0];
        let live = rink.live(ANA);
        seen.entry(live.shown.tick).or_insert(mallet(&live.shown));
        errors.extend(
            seen.get(&live.confirmed.tick).map(|&saw| (saw - mallet(&live.confirmed)).length()),
        );
        assert!(live.ahead.as_millis() < 320, "{:?}", live.ahead);
    }
    errors.sort();
    assert!(errors[errors.len() * 9 / 10] < 100, "{}", errors[errors.len() * 9 / 10]);
    assert_eq!(rink.desyncs, 0);
}

#[test]
fn a_correction_does_not_move_what_is_drawn_at_once() {
    let mut rink = Rink::new(Conditions { delay_ms: 50, ..GOOD });
    rink.play(&[], 1500);
    rink.steer(BO, Aim(Vector { x: 3000, y: -5460 }));
    let mut drawn = Vec::new();
    for _ in 0..600 {
        rink.world.run(1);
        let place = |game: &AirHockey| Some([game.table.mallets[1].x as f32, 0.0]);
        drawn.push(rink.live(ANA).glide(rink.world.time_of(ANA), place).unwrap()[0]);
    }
    let longest = drawn.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
    assert!(longest < 600.0 && drawn[599] == 3000.0, "{longest} of {drawn:?}");
}

#[test]
fn a_full_prediction_window_and_a_long_round_trip_raise_no_alarm() {
    let far = Conditions { delay_ms: 150, ..GOOD };
    let mut rink = Rink::new(far);
    rink.play(&[ANA, BO], 5000);
    rink.world.set_path(BO, far, Conditions { stall_percent: 100, stall_ms: 3000, ..far });
    rink.play(&[ANA, BO], 100);
    rink.world.set_path(BO, far, far);
    rink.play(&[ANA, BO], 2000);
    assert_eq!(rink.live(BO).shown.tick - rink.live(BO).confirmed.tick, 60);
    rink.play(&[ANA, BO], 4000);
    assert!(
        rink.desyncs == 0
            && rink.live(ANA).confirmed.tick.abs_diff(rink.live(BO).confirmed.tick) <= 2
    );
}

#[test]
fn a_fast_clock_and_a_frozen_page_change_neither_the_speed_nor_the_lead() {
    let mut rink = Rink::new(Conditions { delay_ms: 50, ..GOOD });
    rink.world.fast.push((BO, 1));
    rink.play(&[ANA, BO], 4000);
    rink.world.frozen.push(BO);
    let tick = rink.truth().tick;
    rink.play(&[], 20_000);
    assert!(rink.truth().tick - tick < 120, "the round waits for Bo");
    rink.world.frozen.clear();
    rink.world.run(5000);
    rink.play(&[ANA, BO], 3000);
    assert!(rink.live(ANA).shown.tick.abs_diff(rink.live(BO).shown.tick) <= 1);
}

fn awaited(world: &World) -> Option<Vec<Seat>> {
    Some(world.room(ANA).current.pause.as_ref()?.awaited.clone())
}

#[test]
fn a_round_starts_once_both_look_pauses_when_one_does_not_and_counts_down_when_they_are_back() {
    let mut world = World::with("air-hockey", None, 0);
    world[ANA].set_looking(false);
    world.join("Bo");
    world.run(30_000);
    let tick = |world: &World| world[BO].live().unwrap().confirmed.tick;
    assert_eq!((awaited(&world), tick(&world)), (Some(vec![Seat(0)]), 0));
    world[ANA].set_looking(true);
    world.run(1000);
    assert!(awaited(&world).is_none() && tick(&world) > 30);

    world[BO].set_looking(false);
    world.run(2000);
    let paused_at = tick(&world);
    world.run(5000);
    world[BO].set_looking(true);
    world.run(2500);
    assert_eq!((awaited(&world), tick(&world)), (Some(vec![]), paused_at));
    world.run(1500);
    assert!((paused_at + 30..paused_at + 70).contains(&tick(&world)));

    world[BO].leave();
    world.run(61_000);
    assert_eq!(world.ask(ANA, Command::Claim), []);
    assert_eq!(world.stage(ANA), (1, Status::Over));
}

#[test]
fn goals_outlast_a_restart_and_so_does_a_finished_round() {
    let mut rink = Rink::new(GOOD);
    while rink.truth().goals.iter().sum::<u8>() < 2 {
        rink.play(&[ANA], 200);
    }
    let goals = rink.truth().goals;
    rink.world.restart();
    rink.world.run_until(|world| {
        world.room(ANA).current.pause.as_ref().is_some_and(|pause| pause.restarted)
    });
    assert_eq!(rink.world.room(ANA).current.position.view["goals"], serde_json::json!(goals));
    rink.world.run_until(|world| world.stage(ANA).1 == Status::Over);
    let last = rink.world.room(ANA).current.position.clone();
    rink.world.restart();
    let again = rink.world.resume(ANA);
    assert_eq!(rink.world.room(again).current.position, last);
}

#[test]
fn each_level_of_computer_beats_the_one_below() {
    for levels in [[Level::Medium, Level::Easy], [Level::Hard, Level::Medium]] {
        let (mut game, mut random) = (AirHockey::new(2), stringphone_shared::Random::seeded(1));
        while game.outcome().is_none() {
            let aims = [0, 1]
                .map(|seat| game.computer_input_at(levels[seat], Seat(seat as u8), &mut random));
            game.step(&aims, None);
        }
        assert!(game.goals[0] > game.goals[1], "{levels:?} {:?}", game.goals);
    }
}
