use stringphone_shared::Random;
use stringphone_shared::games::stock::air_hockey::*;
use stringphone_shared::games::{Seat, TickGame};

fn in_play() -> AirHockey {
    let mut game = AirHockey::new(2);
    (0..3 * SECOND).for_each(|_| game.step(&[None, None], None));
    game
}

/// Both players lunge at the puck, through it and at the walls, as hard as any input allows.
#[test]
fn the_puck_stays_on_the_table_and_out_of_the_mallets_which_keep_their_speed_and_half() {
    for seed in 0..30 {
        let (mut game, mut random, mut aims) = (in_play(), Random::seeded(seed), [None; 2]);
        while game.outcome().is_none() {
            for aim in aims.iter_mut().filter(|_| game.tick % 7 == 0) {
                let reach = [500, 3000, 300_000][random.below(3) as usize];
                let mut stray = || random.below(2 * reach) as i32 - reach as i32;
                *aim = Some(Aim(game.table.puck + Vector { x: stray(), y: stray() }));
            }
            let before = game.clone();
            game.step(&aims, None);
            let table = game.table;
            for (seat, side) in [(0, 1), (1, -1)] {
                assert!(
                    (table.mallets[seat] - before.table.mallets[seat]).length() <= MALLET_SPEED + 2
                );
                assert!(
                    (MALLET - 8..=HALF.y - MALLET + 8).contains(&(side * table.mallets[seat].y)),
                    "{game:?}"
                );
            }
            if game.pause == 0 && before.pause == 0 {
                let end = if table.puck.x.abs() < GOAL { HALF.y } else { HALF.y - PUCK + 2 };
                assert!(
                    table.puck.x.abs() <= HALF.x - PUCK + 2 && table.puck.y.abs() <= end,
                    "{game:?}"
                );
                assert!(
                    table.overlap() < PUCK / 2 && table.speed.length() <= PUCK_SPEED + 2,
                    "{before:?} {game:?}"
                );
            }
        }
    }
}

#[test]
fn the_fastest_puck_comes_back_off_the_fastest_mallet_from_any_distance() {
    for gap in (0..900).step_by(7) {
        let mut game = in_play();
        (game.table.puck.y, game.table.speed.y) = (3000 - gap, PUCK_SPEED);
        (0..6).for_each(|_| game.step(&[Some(Aim(Vector::default())), None], None));
        assert!(game.table.speed.y < 0 && game.table.puck.y < game.table.mallets[0].y, "{game:?}");
    }
}

#[test]
fn a_puck_that_rests_anywhere_can_be_reached_and_does_not_stay_for_ever() {
    let corner = Vector { x: HALF.x - CORNER + 770, y: HALF.y - CORNER + 770 };
    for place in
        [corner, Vector { x: HALF.x - PUCK, y: 1 }, Vector { x: GOAL + 1, y: HALF.y - PUCK }]
    {
        let mut game = in_play();
        game.table.puck = place;
        let mut left_alone = game.clone();
        (0..SECOND)
            .for_each(|_| game.step(&[Some(Aim(place + Vector { x: -300, y: 0 })), None], None));
        assert!((game.table.puck - place).length() > PUCK, "{game:?}");
        (0..9 * SECOND).for_each(|_| left_alone.step(&[None, None], None));
        assert!(left_alone.table.puck.y < 0);
    }
}

#[test]
fn the_computer_beats_an_idle_player_to_seven_and_can_be_beaten() {
    let play = |is_idle: bool| {
        let (mut game, mut random) = (AirHockey::new(2), Random::seeded(1));
        while game.outcome().is_none() {
            let mut input = |seat| game.computer_input(Seat(seat), &mut random);
            game.step(&[input(0).filter(|_| !is_idle), input(1)], None);
        }
        game
    };
    let (idle, even) = (play(true), play(false));
    assert!(idle.goals[1] == 7, "{idle:?}");
    assert!(even.goals.contains(&7) && !even.goals.contains(&0), "{even:?}");
}
