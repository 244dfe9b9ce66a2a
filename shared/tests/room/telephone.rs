//! Telephone, in a room.

use stringphone_shared::Random;
use stringphone_shared::games::stock::telephone::*;
use stringphone_shared::games::{MoveGame, Options, Phase, Seat};
use stringphone_shared::room::*;

use crate::world::*;

fn view(world: &World, guest: usize) -> View {
    serde_json::from_value(world.room(guest).current.position.view.clone()).unwrap()
}

fn scribble(points: usize, seed: u64) -> Drawing {
    let (mut random, mut drawing) = (Random::seeded(seed), Drawing::default());
    let points =
        (0..points).map(|_| (random.below(512) as u16, random.below(512) as u16)).collect();
    drawing.add(Stroke { colour: 1, width: 2, points });
    drawing
}

fn answer(view: &View, seat: usize, points: usize) -> Option<String> {
    let View::Working { task, step, .. } = view else { return None };
    Some(match task.as_ref()? {
        Task::Draw(_) => scribble(points, seat as u64).to_string(),
        _ => format!("Фраза {seat}.{step} <i>"),
    })
}

fn work(world: &mut World, guests: &[usize], points: usize) {
    for &guest in guests {
        let text = answer(&view(world, guest), guest, points).unwrap();
        world[guest].play(&text).unwrap();
    }
    (0..30).for_each(|_| world.run(100));
}

#[test]
fn a_scribble_without_a_pause_fits_and_reaches_only_the_next_player() {
    let drawing = scribble(20_000, 1);
    assert!((11_000..=MAX_DRAWING).contains(&drawing.to_string().len()));
    assert_eq!(drawing.to_string().parse(), Ok(drawing));

    let mut world = World::with("telephone", Some(3), 3);
    work(&mut world, &[ANA, BO, CY], 0);
    work(&mut world, &[ANA, BO, CY], 5000);
    let heard = |guest| serde_json::to_string(world.room(guest)).unwrap();
    let holders =
        |text: &str| (0..4).filter(|&guest| heard(guest).contains(text)).collect::<Vec<_>>();
    assert_eq!(
        (holders(&scribble(5000, 0).to_string()), holders("Фраза 1.1")),
        (vec![BO], vec![BO])
    );
}

#[test]
fn a_blank_drawing_and_a_missed_step_break_no_chain_and_no_timer_starts_again() {
    let mut world = World::with("telephone", Some(3), 2);
    work(&mut world, &[ANA, BO, CY], 0);
    world.run(30_000);
    world[ANA].play("").unwrap();
    work(&mut world, &[BO], 5);
    assert!(world.room(CY).current.phase_ends_in.unwrap() < 60_000);
    world.run_until(|world| matches!(view(world, ANA), View::Working { step: 3, .. }));
    let task = |guest| serde_json::to_value(view(&world, guest)).unwrap()["task"].take();
    assert_eq!(
        (&task(BO)["draw"], &task(ANA)["draw"]),
        (&"Фраза 2.1 <i>".into(), &"Фраза 1.1 <i>".into())
    );
    assert!(task(CY)["describe"].is_string());
}

#[test]
fn those_who_leave_stall_nobody_one_who_returns_plays_on_and_the_opener_leads_the_reveal() {
    let mut world = World::with("telephone", Some(5), 3);
    world.join("Ed");
    let latecomer = world.join("Flo");
    [3, 4].into_iter().for_each(|guest| world[guest].leave());
    world.run(10_000);
    (0..3).for_each(|_| work(&mut world, &[ANA, BO, CY], 5));
    world.resume(3);
    let di = world.guests.len() - 1;
    (0..2).for_each(|_| work(&mut world, &[ANA, BO, CY, di], 5));

    assert_eq!(world.ask(BO, Command::Move { text: NEXT.into() }), [Reason::NotYourTurn]);
    world.act(ANA, Command::MakeOpener { member: world.room(BO).you });
    let mut revealed = 0;
    while world.stage(ANA).1 == Status::Playing {
        world.act(BO, Command::Move { text: NEXT.into() });
        assert_eq!(view(&world, latecomer), view(&world, CY));
        revealed += 1;
    }
    assert_eq!((revealed - 1, world.room(ANA).draws), (3 * 3 + 2 * 4, 0));
    assert!(world.next_players(ANA).contains(&"Flo"));
}

#[test]
fn nobody_meets_a_chain_twice_and_a_match_has_at_most_eight_steps() {
    for seats in [3, 4, 7, 12] {
        let mut game = Telephone::new(seats, &Options::default());
        game.deal(&mut Random::seeded(1));
        let mut whole = Vec::new();
        while let Phase::Acting { seats, .. } = game.phase() {
            let view = game.view(Some(seats[0]));
            if let View::Reveal { steps, is_whole: true, .. } = &view {
                whole.push(steps.iter().map(|step| step.by).collect::<Vec<_>>());
            }
            game.play(seats[0], answer(&view, seats[0].index(), 3).unwrap_or(NEXT.into()));
        }
        let chain = |first: u8| {
            (0..seats.min(8)).map(|step| Seat((first + step) % seats)).collect::<Vec<_>>()
        };
        assert_eq!(whole, (0..seats).map(chain).collect::<Vec<_>>());
    }
}
