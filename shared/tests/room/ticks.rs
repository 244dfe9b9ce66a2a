//! Real-time play.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;
use stringphone_shared::Random;
use stringphone_shared::games::stock::worm::Direction::{self, *};
use stringphone_shared::games::stock::worm::Field;
use stringphone_shared::games::{CATALOGUE, Game, Level, Seat, TickGame};
use stringphone_shared::link::{Delivery, MAX_PIECE};
use stringphone_shared::physical::sim::Conditions;
use stringphone_shared::room::*;

use crate::arena::Arena;
use crate::world::*;

const FAR: Conditions = Conditions { delay_ms: 150, ..GOOD };

fn desyncs(arena: &Arena) -> Vec<u32> {
    arena.logs.iter().map(|log| log.desyncs).collect()
}

fn confirmed_tick(arena: &Arena, guest: usize) -> u32 {
    arena[guest].live().unwrap().confirmed.tick
}

#[test]
fn on_a_bad_network_turns_land_where_they_were_seen_and_all_agree() {
    let (mut on_time, mut all) = (0, 0);
    let (mut sent, mut received, mut time) = (0, 0, 0);
    for seed in 0..16 {
        let mut arena = Arena::new(
            4,
            Conditions { delay_ms: 100, jitter_ms: 30, loss_percent: 10, ..GOOD },
            seed,
        );
        let before = arena.traffic(ANA);
        arena.play_out();
        assert_eq!((arena.disagreements(), desyncs(&arena)), (0, vec![0; 5]));
        assert!((1..=4).all(|guest| arena.room(guest).current.position.view
            == arena.room(ANA).current.position.view));
        let millis = arena.network.now().as_millis() - arena.start_ms;
        let (up, down) = arena.traffic(ANA);
        (sent, received, time) = (sent + up - before.0, received + down - before.1, time + millis);
        let judged = arena
            .turns
            .iter()
            .filter_map(|turn| Some(arena.was_on_time(turn)? && turn.shown_by_next_tick()));
        judged.for_each(|right| (on_time, all) = (on_time + u32::from(right), all + 1));
    }
    assert!(2 * sent < 3 * time && received < 3 * time, "{sent} and {received} bytes in {time} ms");
    assert!(all > 500 && on_time * 100 >= all * 99, "{on_time} of {all}");
}

#[test]
fn a_stall_that_fills_the_prediction_window_leaves_the_checksums_equal() {
    let mut arena = Arena::new(3, GOOD, 2);
    arena.play_for(3500);
    let held = Conditions { stall_percent: 100, stall_ms: 3000, ..GOOD };
    arena.set_path(2, GOOD, held);
    arena.play_for(100);
    arena.set_path(2, GOOD, GOOD);
    arena.play_for(2500);
    let live = arena[2].live().unwrap();
    assert_eq!(live.shown.tick - live.confirmed.tick, 20);
    arena.play_out();
    assert_eq!((arena.disagreements(), desyncs(&arena)), (0, vec![0; 4]));
    assert_eq!(arena.logs[2].checksums, arena.logs[ANA].checksums);
}

/// Worm, but for one slip.
#[derive(Clone, Serialize, Deserialize)]
struct Slips(Field);

impl TickGame for Slips {
    const ID: &'static str = Field::ID;
    const TITLE: &'static str = Field::TITLE;
    const SEATS: RangeInclusive<u8> = Field::SEATS;
    const TICK: Duration = Field::TICK;
    type Input = Direction;

    fn new(seats: u8) -> Self {
        Self(Field::new(seats))
    }

    fn step(&mut self, inputs: &[Option<Direction>], chance: Option<u32>) {
        self.0.step(inputs, chance);
        self.0.worms[0].eaten += u32::from(self.0.tick == 20);
    }

    fn outcome(&self) -> Option<Vec<Seat>> {
        self.0.outcome()
    }

    fn legal_inputs(&self, seat: Seat) -> Vec<Direction> {
        self.0.legal_inputs(seat)
    }

    fn computer_input(&self, _: Seat, _: &mut Random) -> Option<Direction> {
        None
    }
}

impl fmt::Display for Slips {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[test]
fn constant_turning_raises_no_alarm_and_a_corrupt_state_raises_one() {
    const SLIPS: &[Game] = &[Game::ticks::<Slips>()];
    let mut arena = Arena::with(&[CATALOGUE, CATALOGUE, SLIPS], FAR, 3);
    arena.steering.clear();
    for direction in [Right, Up, Left, Up].iter().cycle().take(40) {
        arena.steer(ANA, *direction);
        arena.play_for(100);
    }
    assert_eq!((desyncs(&arena), arena.disagreements()), (vec![0, 0, 1, 0], 0));
    assert_eq!(arena[2].live().unwrap().confirmed, arena[BO].live().unwrap().confirmed);
}

#[test]
fn a_late_start_and_a_fast_clock_change_neither_the_speed_nor_the_lead() {
    let mut longest = 0;
    for seed in 0..6 {
        let mut arena = Arena::new(4, Conditions { delay_ms: 50, ..GOOD }, seed);
        arena.fast.push((BO, 1));
        arena.frozen.push(BO);
        arena.play_for(300);
        arena.frozen.clear();
        arena.play_for(3000);
        assert!(confirmed_tick(&arena, BO) < 30, "the round has waited for Bo");
        while arena.room(ANA).current.status == Status::Playing {
            let (ana, bo) = (arena.lead_ms(ANA).unwrap(), arena.lead_ms(BO).unwrap());
            assert!((50..200).contains(&ana) && (ana - bo).abs() < 50, "{ana} and {bo}");
            arena.play_for(1000);
            longest = longest.max(confirmed_tick(&arena, BO));
        }
    }
    assert!(longest >= 200, "no round was long enough for the clock to drift");
}

#[test]
fn a_frozen_client_jumps_to_the_present_and_sends_no_stale_turn() {
    let mut arena = Arena::new(5, GOOD, 4);
    arena.play_for(3200);
    arena.steering.retain(|&guest| guest != 4);
    arena.play_for(500);
    let worm = arena.shown(4).unwrap().worms[4].clone();
    let turn = arena.shown(4).unwrap().legal_inputs(Seat(4))[0];
    arena.steer(4, turn).unwrap();
    arena.frozen.push(4);
    arena.play_for(20_000);
    assert!(confirmed_tick(&arena, ANA) >= 235, "the others stalled, or the round ended");

    arena.frozen.clear();
    arena.play_for(1000);
    assert!(confirmed_tick(&arena, 4).abs_diff(confirmed_tick(&arena, ANA)) <= 1);
    assert_eq!(arena.shown(5).unwrap().worms[4].heading, worm.heading);
}

#[test]
fn two_presses_in_one_tick_are_two_turns_and_a_reversal_is_ignored() {
    let mut arena = Arena::new(2, FAR, 1);
    arena.steering.clear();
    arena.play_for(3500);
    assert_eq!(arena.steer(ANA, Down), None);
    let ticks = [arena.steer(ANA, Right).unwrap(), arena.steer(ANA, Down).unwrap()];
    arena.play_for(700);
    assert_eq!(ticks.map(|tick| arena.truth[&tick].worms[0].heading), [Right, Down]);
    assert_eq!((ticks[1] - ticks[0], arena.truth[&(ticks[1] + 1)].worms[0].died), (1, None));
}

#[test]
fn worms_that_meet_head_on_both_die_on_every_screen() {
    for (mover, other) in [(ANA, BO), (BO, ANA)] {
        for wait in [0, 100] {
            let mut arena = Arena::new(2, Conditions { delay_ms: 60, ..GOOD }, 1);
            arena.steering.clear();
            // Both leave their columns at once, and turn back to face each other in one column.
            let inward = |guest| if guest == ANA { (Right, Up) } else { (Left, Down) };
            arena.play_for(2000);
            arena.steer(mover, inward(mover).0);
            while arena.shown(other).unwrap().tick < 30 {
                arena.play_for(5);
            }
            arena.play_for(wait);
            arena.steer(other, inward(other).0);
            let mut crossing = vec![mover, other];
            while !crossing.is_empty() {
                arena.play_for(5);
                crossing.retain(|&guest| {
                    arena.shown(guest).unwrap().worms[guest].body[0].0 != 11
                        || arena.steer(guest, inward(guest).1).is_none()
                });
            }
            arena.play_out();
            for guest in 0..3 {
                let worms = &arena.shown(guest).unwrap().worms;
                assert!(worms[0].died.is_some() && worms[0].died == worms[1].died, "{worms:?}");
                assert!(worms[0].body[0].1.abs_diff(worms[1].body[0].1) <= 2);
            }
        }
    }
}

/// A raw peer has seat 1 in a round that has run for a second and a half.
fn against_raw_peer() -> World {
    let mut world = World::empty();
    world.open("worm", Some(2));
    world.exchange(0, json!({"type": "join", "room": world.code()}));
    world.run(1200);
    world.heard(0);
    world
}

#[test]
fn a_late_turn_applies_on_the_next_tick_unless_it_is_over_a_second_late() {
    for (lateness, heading) in [(8, Left), (12, Down)] {
        let mut world = against_raw_peer();
        let tick = world[ANA].live().unwrap().confirmed.tick - lateness;
        world.exchange(0, json!({"type": "steer", "match": 1, "inputs": [[tick, "LEFT"]]}));
        assert_eq!(
            world[ANA].live().unwrap().confirmed.state::<Field>().unwrap().worms[1].heading,
            heading
        );
    }
}

#[test]
fn floods_and_far_off_or_unseated_inputs_are_refused_and_the_room_keeps_its_pace() {
    let mut world = against_raw_peer();
    let reasons = |heard: Vec<serde_json::Value>| {
        heard
            .iter()
            .filter_map(|message| Some(message["error"]["reason"].as_str()?.to_string()))
            .collect::<Vec<_>>()
    };
    let steer =
        |tick: u32| json!({"type": "steer", "match": 1, "seat": 0, "inputs": [[tick, "left"]]});
    assert_eq!(reasons(world.exchange(0, steer(u32::MAX))), ["illegal_move"]);
    world.exchange(1, json!({"type": "join", "room": world.code()}));
    assert_eq!(reasons(world.exchange(1, steer(25))), ["not_seated"]);

    let before = world[ANA].live().unwrap().confirmed.tick;
    for _ in 0..1000 {
        world.raw[0].send_message(Delivery::Latest, steer(30).to_string().as_bytes()).unwrap();
        world.run(1);
    }
    let refused = reasons(world.heard(0));
    assert!(
        (1..10).contains(&refused.len()) && refused.iter().all(|reason| reason == "too_fast"),
        "{refused:?}"
    );
    let confirmed = &world[ANA].live().unwrap().confirmed;
    assert_eq!(
        (confirmed.tick - before, confirmed.state::<Field>().unwrap().worms[0].heading),
        (10, Up)
    );
}

#[test]
fn chance_is_on_the_wire_only_once_it_has_happened() {
    let mut world = World::empty();
    world.open("worm", Some(2));
    let heard = world.exchange(0, json!({"type": "join", "room": world.code()}));
    let ticks: Vec<_> = heard.iter().filter(|message| message["type"] == "ticks").collect();
    assert!(!ticks.is_empty() && heard[1]["match"]["position"]["view"]["treats"] == json!([]));
    for message in ticks {
        assert!(
            message["chance"]
                .as_array()
                .unwrap()
                .iter()
                .all(|drawn| drawn[0].as_u64() <= message["tick"].as_u64())
        );
    }
}

#[test]
fn the_opener_starts_and_a_late_arrival_plays_the_next_round_with_the_score_kept() {
    let mut world = World::empty();
    world.open("worm", None);
    world.act(ANA, Command::AddComputer { level: Level::Medium });
    world.act(ANA, Command::Start);
    world.join("Bo");
    assert_eq!(
        (world.room(BO).current.status, world.room(BO).current.seat),
        (Status::Playing, None)
    );

    world.run_until(|world| world.room(BO).current.status == Status::Over);
    world[BO].act(Command::Start).unwrap();
    world.run(100);
    assert_eq!(world.refusals(BO), [Reason::NotAllowed]);
    world[ANA].act(Command::Start).unwrap();
    world.run(100);
    assert_eq!(world.room(BO).current.seat, Some(Seat(2)));
    assert_eq!(world.room(BO).players().map(|(_, member)| member.wins).sum::<u32>(), 1);
}

#[test]
fn a_round_in_flight_counts_down_and_goes_on_after_a_restart() {
    let mut arena = Arena::new(2, GOOD, 1);
    arena.play_for(4000);
    arena.restart();
    arena.play_for(1500);
    assert!(
        arena
            .room(BO)
            .current
            .pause
            .as_ref()
            .is_some_and(|pause| pause.restarted && pause.ends_in.is_some())
    );
    arena.play_out();
    assert_eq!((arena.room(ANA).current.number, desyncs(&arena)), (1, vec![0; 3]));
}

#[test]
fn after_a_stall_the_newest_tick_is_the_one_that_is_sent() {
    let mut world = against_raw_peer();
    let (before, woken) = (
        world[ANA].live().unwrap().confirmed.tick,
        world.network.now() + Duration::from_millis(400),
    );
    while world.network.now() < woken {
        world.network.step(&mut [], woken);
    }
    world.run(15);
    let ticks: Vec<_> =
        world.heard(0).iter().filter_map(|message| message["tick"].as_u64()).collect();
    assert_eq!(ticks, [u64::from(before) + 4]);
}

/// A game whose every input takes 300 bytes. It adds up their lengths.
#[derive(Clone, Serialize, Deserialize)]
struct Wordy(u32);

impl TickGame for Wordy {
    const ID: &'static str = "wordy";
    const TITLE: &'static str = "Wordy";
    const SEATS: RangeInclusive<u8> = 2..=8;
    const TICK: Duration = Duration::from_millis(100);
    type Input = String;

    fn new(_seats: u8) -> Self {
        Self(0)
    }

    fn step(&mut self, inputs: &[Option<String>], _: Option<u32>) {
        self.0 += inputs.iter().flatten().map(|input| input.len() as u32).sum::<u32>();
    }

    fn outcome(&self) -> Option<Vec<Seat>> {
        None
    }

    fn legal_inputs(&self, _: Seat) -> Vec<String> {
        vec!["x".repeat(300)]
    }

    fn computer_input(&self, seat: Seat, _: &mut Random) -> Option<String> {
        self.legal_inputs(seat).pop()
    }
}

impl fmt::Display for Wordy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[test]
fn ticks_that_would_not_fit_a_datagram_repeat_less_and_stay_unreliable() {
    const GAMES: &[Game] = &[Game::ticks::<Wordy>()];
    for seats in [2, 8] {
        let mut world = World::empty();
        world.host = Driven::new(GAMES, Limits::default(), Random::seeded(1));
        world.call(GAMES, Visit::Open { game: "wordy".into(), seats: Some(seats) }, None);
        world.run(300);
        (1..seats).for_each(|_| world.act(ANA, Command::AddComputer { level: Level::Medium }));
        world.exchange(0, json!({"type": "join", "room": world.code()}));
        world.run(3000);
        let mut ticks = world.heard(0);
        ticks.retain(|message| message["type"] == "ticks");
        assert!(
            ticks.len() >= 29 && ticks.iter().all(|message| message.to_string().len() <= MAX_PIECE)
        );
        let confirmed = &world[ANA].live().unwrap().confirmed;
        assert!(confirmed.tick > 24, "{confirmed:?}");
        assert_eq!(confirmed.view(), json!(confirmed.tick * 300 * u32::from(seats - 1)));
    }
}

#[test]
fn people_who_are_out_do_not_sit_through_the_computers_round() {
    let mut world = World::empty();
    world.open("worm", Some(4));
    (0..3).for_each(|_| world.act(ANA, Command::AddComputer { level: Level::Medium }));
    // Unsteered, the worm meets the far wall within six seconds.
    world.run(9000);
    let current = &world.room(ANA).current;
    assert_eq!(current.status, Status::Over);
    assert!(current.position.tick > Some(120), "{:?}", current.position.tick);
    assert_eq!(world[ANA].live().map(|live| live.shown.tick), current.position.tick);
}

#[test]
fn a_guest_that_learns_the_rules_in_mid_round_follows_the_ticks_from_then_on() {
    let mut arena = Arena::with(&[CATALOGUE, &[]], GOOD, 1);
    arena.steering.clear();
    arena.play_for(500);
    assert!(arena.shown(BO).is_none());
    let now = arena.time_of(BO);
    arena[BO].learn(now, Game::find(CATALOGUE, "worm").unwrap());
    arena.play_for(1500);
    assert!(arena.logs[BO].checksums.len() > 10);
    assert_eq!((arena.logs[BO].desyncs, arena.disagreements()), (0, 0));
}
