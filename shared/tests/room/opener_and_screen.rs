//! The shared screen, and the opener's powers over the evening.

use serde_json::json;
use stringphone_shared::games::{CATALOGUE, Seat};
use stringphone_shared::room::*;

use crate::world::*;

fn screen(world: &mut World, visit: Visit) -> usize {
    let screen = world.call_as(CATALOGUE, visit, Entrant { is_screen: true, ..Entrant::default() });
    world.run(500);
    screen
}

#[test]
fn a_screen_takes_no_seat_is_never_the_opener_and_sees_no_secret() {
    let mut world = World::empty();
    let tv = screen(&mut world, Visit::Open { game: "liars-dice".into(), seats: Some(2) });
    assert_eq!((world.room(tv).opener, world.players(tv).len()), (None, 0));
    let (ana, bo) = (world.join("Ana"), world.join("Bo"));
    assert!(world.room(ana).is_opener() && world.room(ana).spectators().next().is_none());
    assert_eq!(
        (world.stage(tv), &world.room(tv).current.position.view["own"]),
        ((1, Status::Playing), &json!([]))
    );
    assert_eq!(world.ask(tv, Command::Queue { wanted: true }), [Reason::NotAllowed]);

    world.act(bo, Command::Resign);
    world.act(ana, propose("worm"));
    world.restart();
    world.run(20_000);
    assert_eq!((world.next_players(tv), world.room(tv).actions.len()), (vec!["Ana", "Bo"], 0));
}

#[test]
fn a_locked_room_keeps_newcomers_out_and_lets_its_members_back() {
    let mut world = World::playing();
    assert_eq!(world.ask(BO, Command::Lock), [Reason::NotAllowed]);
    world.act(ANA, Command::Lock);
    world.restart();
    let (stranger, bo) = (world.join("Cy"), world.resume(BO));
    assert!(world.shut_for(stranger).is_some() && world.room(bo).locked);
    world.run(20_000);
    world.act(ANA, Command::Unlock);
    let cy = world.join("Cy");
    assert_eq!(world.shut_for(cy), None);
}

#[test]
fn the_role_is_handed_on_but_a_stand_in_cannot_give_the_room_away() {
    let mut world = World::with("worm", None, 3);
    let id = |world: &World, guest| world.room(guest).you;
    world.act(ANA, Command::MakeOpener { member: id(&world, CY) });
    assert!(
        world.room(CY).is_opener()
            && world.room(CY).allows(&Command::Remove { member: id(&world, ANA) })
    );
    world[CY].leave();
    world.run(500);
    assert_eq!(world.ask(BO, Command::Remove { member: id(&world, CY) }), [Reason::NotAllowed]);
    assert_eq!(world.ask(BO, Command::MakeOpener { member: id(&world, 3) }), []);
    let cy = world.resume(CY);
    assert!(world.room(cy).is_opener());
}

#[test]
fn a_turn_past_the_limit_is_played_for_its_player_and_after_two_a_computer_plays_until_they_are_back()
 {
    let mut world = World::playing();
    assert_eq!(world.ask(ANA, Command::LimitTurns { seconds: Some(3) }), [Reason::Malformed]);
    world.act(ANA, Command::LimitTurns { seconds: Some(10) });
    let reply_time = |world: &mut World| {
        let (start, ply) = (world.network.now(), world.moves(ANA).len());
        let column = ["1", "7", "2", "6", "1", "7"][ply / 2];
        world[ANA].play(column).unwrap();
        world.run_until(|world| world.moves(ANA).len() == ply + 2);
        (world.network.now() - start).as_secs()
    };
    assert_eq!([0; 3].map(|_| reply_time(&mut world)), [10, 10, 0]);
    assert_eq!(world.room(ANA).current.idle, [Seat(1)]);
    assert_eq!(world.ask(ANA, Command::LimitTurns { seconds: None }), [Reason::WrongStage]);

    world.act(BO, Command::Return);
    assert_eq!((reply_time(&mut world), world.players(ANA)), (10, vec!["Ana", "Bo"]));
    assert!(world.room(BO).current.idle.is_empty());
}

#[test]
fn points_add_up_across_games_until_the_opener_resets_them() {
    let mut world = World::with("connect4", None, 2);
    world.play("1212121");
    world.switch_to("tictactoe");
    world.play_all("b2 a1 c1 a3 a2 c2 b1 b3 c3");
    let points = |world: &World| {
        world.room(CY).members.iter().map(|member| member.points).collect::<Vec<_>>()
    };
    assert_eq!(points(&world), [15, 5, 0]);
    world.act(ANA, Command::ResetScore);
    assert_eq!((points(&world), world.room(CY).draws), (vec![0; 3], 0));
}

#[test]
fn reactions_reach_everyone_at_a_bounded_rate_and_are_never_stored() {
    let mut world = World::with("connect4", None, 2);
    let records = world.journal.len();
    (0..20).for_each(|_| world[CY].react("heart"));
    world[BO].react("<b>");
    world.run(500);
    let heard = std::iter::from_fn(|| world[ANA].poll_event())
        .filter(|event| matches!(event, Event::Reacted(..)))
        .count();
    assert_eq!(
        (heard, world.refusals(BO), world.journal.len()),
        (5, vec![Reason::Malformed], records)
    );
}
