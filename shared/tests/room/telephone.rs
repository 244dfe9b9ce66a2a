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
fn the_others_can_go_on_without_those_who_left_one_who_returns_plays_on_and_the_opener_leads_the_reveal()
 {
    let mut world = World::with("telephone", Some(5), 3);
    world.join("Ed");
    let latecomer = world.join("Flo");
    [3, 4].into_iter().for_each(|guest| world[guest].leave());
    work(&mut world, &[ANA, BO, CY], 5);
    world.run(30_000);
    assert_eq!(world.ask(ANA, Command::Claim), [Reason::NotAllowed], "they keep this step's time");
    world.run(15_000);
    for _ in 0..2 {
        work(&mut world, &[ANA, BO, CY], 5);
        assert_eq!(world.room(ANA).claim, Some(Claim::GoOn));
        world.act(ANA, Command::Claim);
    }
    let di = world.resume(3);
    assert!(matches!(view(&world, di), View::Working { has_missed: true, .. }));
    for _ in 0..2 {
        work(&mut world, &[ANA, BO, CY, di], 5);
        world.act(CY, Command::Claim);
    }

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

fn untimed(friends: usize) -> World {
    let mut world = World::empty();
    let entrant =
        Entrant { options: Options::default().with("timer", "off"), ..Entrant::default() };
    world.call_as(
        &[],
        Visit::Open { game: "telephone".into(), seats: Some(friends as u8 + 1) },
        entrant,
    );
    world.run(300);
    (0..friends).for_each(|_| _ = world.join("Friend"));
    world
}

#[test]
fn with_no_timer_nothing_moves_on_by_itself_not_even_under_a_turn_limit() {
    let mut world = untimed(4);
    world.act(ANA, Command::LimitTurns { seconds: Some(10) });
    (1..5).for_each(|guest| world.set_path(guest, CUT, CUT));
    work(&mut world, &[ANA], 0);
    world.run(40_000);
    (1..5).for_each(|guest| world.set_path(guest, GOOD, GOOD));
    world.run(10_000);
    work(&mut world, &[1, 2, 3, 4], 0);
    (0..4).for_each(|_| work(&mut world, &[0, 1, 2, 3, 4], 5));
    world.act(ANA, Command::Move { text: NEXT.into() });
    let first = view(&world, BO);
    world.run(60_000);
    [NEXT, BACK].into_iter().for_each(|text| world.act(ANA, Command::Move { text: text.into() }));
    assert!(view(&world, BO) == first && matches!(first, View::Reveal { revealed: 1, .. }));
}

#[test]
fn a_draft_counts_though_its_phone_is_out_of_touch_and_a_step_can_be_taken_back() {
    let mut world = World::with("telephone", Some(3), 2);
    world[CY].draft("Half a thou");
    world.act(BO, Command::Move { text: "A slip".into() });
    world.set_path(CY, CUT, CUT);
    world[ANA].play("In flight").unwrap();
    assert_eq!(world.ask(BO, Command::Offer { what: Proposal::Takeback }), []);
    world.act(BO, Command::Move { text: "Meant".into() });
    world.run(50_000);
    world.restart();
    let task = |world: &mut World, guest| {
        let again = world.resume(guest);
        world.room(again).current.position.view["task"]["draw"].clone()
    };
    assert_eq!(
        [ANA, BO, CY].map(|guest| task(&mut world, guest)),
        ["Half a thou", "In flight", "Meant"]
    );
}

#[test]
fn every_chain_is_kept_whole_through_a_removal_and_the_next_match() {
    let mut world = untimed(5);
    (0..6).for_each(|_| work(&mut world, &[0, 1, 2, 3, 4, 5], 5000));
    let page = |world: &mut World, number| {
        world[BO].ask_for_page(1, number);
        world.run(1000);
        world[BO]
            .page()
            .filter(|page| page.page == number)
            .map(|page| serde_json::from_value::<View>(page.view.clone()).unwrap())
    };
    assert_eq!(page(&mut world, page_of(Seat(0), 1)), None, "nothing is revealed yet");
    world.act(ANA, Command::Remove { member: world.room(5).you });
    while world.stage(ANA).1 == Status::Playing {
        world.act(ANA, Command::Move { text: NEXT.into() });
    }
    world.act(ANA, Command::Start);
    world.restart();
    world.run(10_000);
    assert!(world.stage(BO).0 == 2 && world.history(BO, None)[0].has_pages);
    for (chain, step) in (0..6).flat_map(|chain| (1..=6).map(move |step| (chain, step))) {
        let Some(View::Reveal { steps, .. }) = page(&mut world, page_of(Seat(chain), step)) else {
            panic!()
        };
        assert_eq!(steps.last().unwrap().by, Seat((chain + step - 1) % 6));
    }
}
