//! Worm's rules, and the check that any tick game can run.

use std::sync::atomic::{AtomicU32, Ordering};

use serde::{Deserialize, Serialize};
use stringphone_shared::games::stock::worm::Direction::{self, *};
use stringphone_shared::games::stock::worm::{COUNTDOWN, Cell, Field, LAST_TICK, Worm};
use stringphone_shared::games::{Seat, TickGame};
use stringphone_shared::{Random, kit};

/// A worm of four whose body trails straight behind its head.
fn worm(head: Cell, heading: Direction) -> Worm {
    let ahead = heading.from((0, 0));
    let body = (0..4).map(|along| (head.0 - along * ahead.0, head.1 - along * ahead.1)).collect();
    Worm { body, heading, eaten: 0, died: None }
}

fn field(worms: &[Worm]) -> Field {
    Field { tick: COUNTDOWN, worms: worms.to_vec(), ..Field::new(2) }
}

#[test]
fn head_on_kills_both_at_an_odd_and_an_even_gap_in_either_seat_order() {
    for gap in 1..=4 {
        let pair = [worm((5, 5), Right), worm((5 + gap, 5), Left)];
        for worms in [pair.clone(), [pair[1].clone(), pair[0].clone()]] {
            let mut field = field(&worms);
            (0..2).for_each(|_| field.step(&[None, None], None));
            assert_eq!(field.outcome(), Some(vec![]));
        }
    }
}

#[test]
fn swapping_the_seats_swaps_the_worms_and_changes_nothing_else() {
    let mut random = Random::seeded(1);
    let mut one = Field::new(8);
    let mut other = Field { worms: one.worms.iter().rev().cloned().collect(), ..one.clone() };
    while one.outcome().is_none() {
        let mut inputs: Vec<_> =
            (0..8).map(|seat| one.computer_input(Seat(seat), &mut random)).collect();
        let chance = one.wants_chance().then(|| random.draw() as u32);
        one.step(&inputs, chance);
        inputs.reverse();
        other.step(&inputs, chance);
        assert!(one.worms.iter().rev().eq(&other.worms) && one.treats == other.treats);
    }
}

#[test]
fn a_treat_adds_two_cells_and_a_tail_that_moves_on_is_safe() {
    let mut field = Field { treats: vec![(9, 5)], ..field(&[worm((5, 5), Right)]) };
    [Down, Left, Up, Right].iter().for_each(|&turn| field.step(&[Some(turn)], None));
    (0..8).for_each(|_| field.step(&[None], None));
    assert_eq!(
        (field.worms[0].died, field.worms[0].eaten, field.worms[0].body.len()),
        (None, 1, 6)
    );
}

#[test]
fn the_worm_that_ate_most_wins_and_the_last_alive_may_catch_up() {
    let mut early = Field {
        treats: vec![(9, 6)],
        ..field(&[Worm { eaten: 1, ..worm((5, 0), Up) }, worm((9, 9), Up)])
    };
    (0..2).for_each(|_| early.step(&[None, None], None));
    assert_eq!((early.worms[0].died.is_some(), early.outcome()), (true, None));
    early.step(&[None, None], None);
    assert_eq!(early.outcome(), Some(vec![Seat(1)]));

    let mut late = Field {
        tick: LAST_TICK - 1,
        ..field(&[Worm { eaten: 1, ..worm((5, 9), Up) }, worm((9, 9), Up)])
    };
    assert_eq!(late.outcome(), None);
    late.step(&[None, None], None);
    assert_eq!(late.outcome(), Some(vec![Seat(0)]));
}

#[test]
fn worm_plays_the_same_when_rewound() {
    for seats in 2..=8 {
        assert!(
            kit::check_rollback::<Field>(seats, seats.into()).unwrap().lines().count()
                > COUNTDOWN as usize
        );
    }
}

/// `frontend/tests` plays the same record in a browser.
#[test]
fn the_recorded_round_gives_its_checksums() {
    assert_eq!(kit::check_record::<Field>(include_str!("../data/worm-round.txt")), Ok(()));
    let altered = include_str!("../data/worm-round.txt").replacen("left", "right", 1);
    assert!(kit::check_record::<Field>(&altered).is_err());
}

/// This game is not deterministic, because it counts its steps outside its state.
#[derive(Clone, Serialize, Deserialize)]
struct Unstable(u32);

static STEPS: AtomicU32 = AtomicU32::new(0);

impl TickGame for Unstable {
    const ID: &'static str = "unstable";
    const TITLE: &'static str = "Unstable";
    const SEATS: std::ops::RangeInclusive<u8> = 1..=1;
    const TICK: std::time::Duration = Field::TICK;
    type Input = u8;

    fn new(_: u8) -> Self {
        Self(0)
    }

    fn step(&mut self, _: &[Option<u8>], _: Option<u32>) {
        self.0 += STEPS.fetch_add(1, Ordering::Relaxed) / 50;
    }

    fn outcome(&self) -> Option<Vec<Seat>> {
        None
    }

    fn legal_inputs(&self, _: Seat) -> Vec<u8> {
        Vec::new()
    }

    fn computer_input(&self, _: Seat, _: &mut Random) -> Option<u8> {
        None
    }
}

impl std::fmt::Display for Unstable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

#[test]
fn the_check_fails_on_a_game_that_is_not_deterministic() {
    assert!(
        kit::check_rollback::<Unstable>(1, 1)
            .unwrap_err()
            .to_string()
            .contains("not deterministic")
    );
}
