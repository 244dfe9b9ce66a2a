//! Coming, going, names and chat.

use stringphone_shared::games::{CATALOGUE, Seat};
use stringphone_shared::room::*;

use crate::world::*;

fn presence(world: &World, guest: usize) -> Vec<bool> {
    world.room(guest).members.iter().map(|member| member.present).collect()
}

#[test]
fn the_first_two_play_and_the_rest_watch() {
    let mut world = World::opened();
    assert_eq!(world.room(ANA).current.status, Status::Waiting);
    world.join("Bo");
    let third = world.visit(Visit::Join(world.code()), None);
    let seats = [ANA, BO, third].map(|guest| world.room(guest).current.seat);
    assert_eq!(seats, [Some(Seat(0)), Some(Seat(1)), None]);
    let watching: Vec<_> = world.room(ANA).spectators().collect();
    assert_eq!(watching[0].name.split(' ').count(), 2, "a name is made up");
}

#[test]
fn codes_are_read_as_people_type_them() {
    let code: RoomCode = "K7QFX2".parse().unwrap();
    for typed in ["k7qfx2", " K7Q FX2\r\n", "k7q-fx2"] {
        assert_eq!(typed.parse(), Ok(code));
    }
    for (typed, cause) in
        [("K7QFX", "6 letters"), ("K7QFX22", "6 letters"), ("K7QFXo", "“O”"), ("K7QFXé", "“é”")]
    {
        assert!(typed.parse::<RoomCode>().unwrap_err().message.contains(cause), "{typed}");
    }
}

#[test]
fn a_wrong_way_in_is_refused_with_its_reason() {
    let mut world = World::opened();
    let stranger: Token = "0".repeat(32).parse().unwrap();
    for (visit, reason) in [
        (Visit::Join("222222".parse().unwrap()), Reason::UnknownRoom),
        (Visit::Resume(world.code(), stranger), Reason::UnknownToken),
        (Visit::Open { game: "go".into(), seats: None }, Reason::UnknownGame),
        (Visit::Open { game: "Connect 4".into(), seats: Some(3) }, Reason::UnknownGame),
    ] {
        let guest = world.visit(visit, None);
        assert_eq!(world.shut_for(guest), Some(reason));
    }
    let guest = world.join(&"x".repeat(MAX_NAME + 1));
    assert_eq!(world.shut_for(guest), Some(Reason::BadText));
    assert_eq!((world.room(ANA).members.len(), world.host.switchboard.rooms().len()), (1, 1));
}

#[test]
fn a_player_who_drops_is_shown_away_and_returns_to_the_same_seat() {
    let mut world = World::playing();
    let cy = world.join("Cy");
    world.set_path(BO, CUT, CUT);
    world.run(5_000);
    assert_eq!(world[BO].connection(), Connection::Shaky);
    world.play("4");
    world.run(65_000);
    assert_eq!([presence(&world, ANA), presence(&world, cy)], [[true, false, true]; 2]);
    world.set_path(BO, GOOD, GOOD);
    world.run(8_000);
    assert_eq!([presence(&world, ANA), presence(&world, cy)], [[true; 3]; 2]);
    assert_eq!((world.room(BO).current.seat, world.moves(BO)), (Some(Seat(1)), "4".into()));
}

#[test]
fn a_phone_that_wakes_is_up_to_date_within_two_seconds() {
    for asleep in [6_000, 120_000] {
        let mut world = World::playing();
        world.frozen.push(BO);
        world.play("4");
        world.run(asleep);
        world.frozen.clear();
        let now = world.network.now();
        world[BO].handle_wake(now);
        world.run(2_000);
        assert_eq!(world.moves(BO), "4");
    }
}

#[test]
fn a_join_whose_answer_is_lost_takes_one_seat() {
    let mut world = World::opened();
    world.call(CATALOGUE, Visit::Join(world.code()), None);
    world.run(25);
    world.set_path(BO, GOOD, CUT);
    world.run(20_000);
    assert_eq!((world.room(ANA).members.len(), world[BO].confirmed()), (2, None));
    world.set_path(BO, GOOD, GOOD);
    world.run(10_000);
    assert_eq!((world.room(BO).members.len(), world.room(BO).current.seat), (2, Some(Seat(1))));
}

#[test]
fn a_second_link_asks_first_or_displaces_the_first_for_good() {
    let mut world = World::playing();
    let (code, token) = (world.code(), world[BO].token().clone());
    let polite = world.visit(Visit::ResumeIfAway(code, token.clone()), None);
    assert_eq!((world.shut_for(polite), world.shut_for(BO)), (Some(Reason::InUse), None));

    let second = world.visit(Visit::Resume(code, token), None);
    world.run(60_000);
    assert_eq!((world.shut_for(second), world.shut_for(BO)), (None, Some(Reason::Displaced)));
    assert_eq!(
        (world.room(second).current.seat, presence(&world, ANA)),
        (Some(Seat(1)), vec![true; 2])
    );
}

#[test]
fn an_old_call_that_arrives_late_does_not_displace_a_newer_one() {
    let mut world = World::playing();
    let visit = Visit::Resume(world.code(), world[BO].token().clone());
    let old = world.call(CATALOGUE, visit.clone(), None);
    world.run(15);
    world.set_path(old, CUT, GOOD);
    let new = world.visit(visit, None);
    world.set_path(old, GOOD, GOOD);
    world.run(3_000);
    assert_eq!((world.shut_for(old), world.shut_for(new)), (Some(Reason::Displaced), None));
}

#[test]
fn chat_and_names_are_cleaned_bounded_and_shown_to_newcomers() {
    let mut world = World::playing();
    world[BO].act(Command::Rename { name: "  Bo \t the\u{202E} Bold\r\n".into() }).unwrap();
    world[BO].act(Command::Say { text: "<b>hi</b>\x1b[2J\nall".into() }).unwrap();
    assert_eq!(
        world[BO].act(Command::Say { text: "é".repeat(MAX_CHAT + 1) }).unwrap_err().reason,
        Reason::BadText
    );
    assert_eq!(
        world[BO].act(Command::Say { text: " \n".into() }).unwrap_err().reason,
        Reason::BadText
    );
    world.run(100);
    let cy = world.join("Cy");
    let line = &world[cy].chat()[0];
    assert_eq!((line.name.as_str(), line.text.as_str()), ("Bo the Bold", "<b>hi</b>[2J all"));

    for _ in 0..60 {
        world[ANA].act(Command::Say { text: "𝄞".repeat(MAX_CHAT) }).unwrap();
        world.run(1000);
    }
    let di = world.join("Di");
    assert_eq!(world[di].chat().back().unwrap().number, 61);
}

#[test]
fn every_name_shows_something_and_tells_its_owner_apart() {
    let mut world = World::playing();
    let long = "W".repeat(MAX_NAME);
    for (typed, shown) in [
        ("Ana", "Ana 2"),
        (" ANA", "ANA 3"),
        ("B\u{43E}", "B\u{43E} 2"),
        ("A\u{200D}na 2", "A\u{200D}na 2 2"),
        ("you", "you 2"),
        ("Jos\u{E9}", "Jos\u{E9}"),
        ("Jose\u{301}", "Jose\u{301} 2"),
        (&long, &long),
        (&long, &format!("{} 2", &long[2..])),
    ] {
        let guest = world.join(typed);
        assert_eq!(world.names(guest, &[world.room(guest).you]), [shown]);
    }
    world.act(BO, Command::Rename { name: "Ana".into() });
    assert_eq!(world.players(ANA), ["Ana", "Ana 4"]);
    for blank in ["\u{3164}", "\u{2800}\u{2800}", "\u{200D} \u{FE0F}", "\u{AD}"] {
        assert_eq!(
            world[BO].act(Command::Rename { name: blank.into() }).unwrap_err().reason,
            Reason::BadText
        );
    }
}

#[test]
fn a_class_can_arrive_at_once() {
    let mut world = World::opened();
    for _ in 0..60 {
        world.call(CATALOGUE, Visit::Join(world.code()), None);
    }
    world.run(1_000);
    assert!((0..=60).all(|guest| presence(&world, guest) == [true; 61]));
}

#[test]
fn a_full_room_refuses_newcomers_until_a_spectator_leaves() {
    let mut limits = Limits::default();
    (limits.members, limits.rooms) = (3, 1);
    let mut world = World::new(GOOD, limits, 1);
    world.open("connect4", None);
    let [_, cy, di] = ["Bo", "Cy", "Di"].map(|name| world.join(name));
    let opener = world.open("connect4", None);
    assert_eq!([world.shut_for(di), world.shut_for(opener)], [Some(Reason::Full); 2]);
    world[BO].leave();
    world[cy].leave();
    world.run(100);
    let ed = world.join("Ed");
    let names: Vec<_> = world.room(ed).members.iter().map(|member| &member.name).collect();
    assert_eq!(names, ["Ana", "Bo", "Ed"]);
}

#[test]
fn a_room_waits_a_day_for_its_people_and_then_goes() {
    let mut world = World::opened();
    world[ANA].leave();
    world.run(23 * 3_600_000);
    world.join("Bo");
    assert_eq!(world.room(BO).current.status, Status::Playing);
    world[BO].leave();
    world.run(25 * 3_600_000);
    assert_eq!(world.host.switchboard.rooms().len(), 0);
}

#[test]
fn a_guest_that_peeks_sees_the_room_and_its_member_stays_away() {
    let mut world = World::playing();
    world[BO].leave();
    world.play("4");
    let peek = world.call_as(
        CATALOGUE,
        Visit::Resume(world.code(), world[BO].token().clone()),
        Entrant { only_peeks: true, ..Entrant::default() },
    );
    world.run(1000);
    assert_eq!((world.moves(peek), presence(&world, ANA)), ("4".into(), vec![true, false]));
}

#[test]
fn pending_commands_outlast_their_guest_and_are_applied_once() {
    let mut world = World::playing();
    world[ANA].act(Command::Say { text: "arrived".into() }).unwrap();
    let mut saved = world[ANA].save_pending();
    world.run(500);
    world[ANA].leave();
    world[ANA].play("4").unwrap();
    saved += &world[ANA].save_pending();

    let back = world.call_as(
        CATALOGUE,
        Visit::Resume(world.code(), world[ANA].token().clone()),
        Entrant { pending: saved, ..Entrant::default() },
    );
    assert_eq!(world[back].pending().count(), 2);
    world.run(1000);
    assert_eq!(
        (world.moves(BO), world[BO].chat().len(), world[back].is_settled()),
        ("4".into(), 1, true)
    );
}
