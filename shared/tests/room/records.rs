//! Nothing is confirmed before it is stored, and what is stored is enough.

use serde_json::json;
use stringphone_shared::games::CATALOGUE;
use stringphone_shared::room::*;

use crate::world::*;

#[test]
fn neither_verdicts_nor_snapshots_run_ahead_of_the_store() {
    let mut world = World::playing();
    world.store_is_down = true;
    world[ANA].play("4").unwrap();
    world.run(100);
    world.lose_socket(BO);
    let cy = world.call(CATALOGUE, Visit::Join(world.code()), None);
    world.run(60_000);
    assert_eq!((world.moves(ANA), world.moves(BO)), ("".into(), "".into()));
    assert!(!world[ANA].is_settled() && world[cy].confirmed().is_none());

    world.store_is_down = false;
    world.run(100);
    assert_eq!([ANA, BO, cy].map(|guest| world.moves(guest)), ["4"; 3]);
}

#[test]
fn a_room_rebuilt_from_its_records_is_the_same_room() {
    let mut world = World::playing();
    world.play("1212121");
    world[ANA].act(Command::Rematch).unwrap();
    world[BO].act(Command::Rematch).unwrap();
    world[BO].act(Command::Rename { name: "Bob".into() }).unwrap();
    world[BO].act(Command::Say { text: "again".into() }).unwrap();
    world.run(300);
    world.play("45");
    let before = world.room(ANA).clone();

    world.restart();
    let again = world.visit(Visit::Resume(world.code(), world[ANA].token().clone()), None);
    world[ANA].leave();
    world.run(5_000);
    assert_eq!((world.room(again), world[again].chat()), (&before, world[BO].chat()));
}

#[test]
fn records_hold_no_token() {
    let world = World::playing();
    let stored = serde_json::to_string(&world.journal).unwrap();
    assert!(world.guests.iter().all(|guest| !stored.contains(guest.token().as_str())));
}

#[test]
fn records_with_a_gap_are_refused() {
    let mut world = World::playing();
    world.play("44");
    world.journal.remove(world.journal.len() - 2);
    assert!(!make_a_room(&world.journal));
}

#[test]
fn a_verdict_does_not_ride_on_news_that_waits_for_an_earlier_record() {
    let mut world = World::with("connect4", None, 2);
    world.store_is_down = true;
    world.play("4");
    world.act(CY, Command::Queue { wanted: true });
    world.store_one();
    world.run(100);
    assert_eq!((world.moves(CY), world[CY].is_settled()), ("4".into(), false));
}

#[test]
fn a_round_does_not_tick_before_its_start_is_stored() {
    let mut world = World::with("worm", None, 1);
    world.exchange(0, json!({"type": "join", "room": world.code()}));
    world.store_is_down = true;
    world.act(ANA, Command::Start);
    world.run(5000);
    assert_eq!(world.heard(0), [] as [serde_json::Value; 0]);
    world.store_is_down = false;
    world.run(550);
    assert_eq!(world[BO].live().unwrap().confirmed.tick, 5);
}

#[test]
fn a_command_that_changes_nothing_is_accepted_and_neither_stored_nor_told() {
    let mut world = World::playing();
    world.join("Cy");
    world.exchange(0, json!({"type": "join", "room": world.code()}));
    let same_game = Command::Propose {
        game: "connect4".into(),
        seats: None,
        clock: None,
        options: Default::default(),
    };
    let steps = [
        (ANA, None, Command::Decline),
        (ANA, None, same_game),
        (ANA, None, Command::Rename { name: " Ana ".into() }),
        (CY, None, Command::Queue { wanted: false }),
        (
            ANA,
            Some(Command::Offer { what: Proposal::Draw }),
            Command::Offer { what: Proposal::Draw },
        ),
        (BO, Some(Command::Resign), Command::Rename { name: "Bo".into() }),
        (BO, Some(Command::Rematch), Command::Rematch),
        (CY, Some(Command::Queue { wanted: true }), Command::Queue { wanted: true }),
    ];
    for (guest, before, idle) in steps {
        before.into_iter().for_each(|command| world.act(guest, command));
        world.heard(0);
        let stored = world.journal.clone();
        assert_eq!(world.ask(guest, idle.clone()), [], "{idle:?}");
        assert!(
            world[guest].is_settled() && world.journal == stored && world.heard(0).is_empty(),
            "{idle:?}"
        );
    }
}

#[test]
fn what_is_stored_follows_the_rooms_state_and_not_its_age() {
    let mut world = World::playing();
    let stored_bytes =
        |world: &World| world.journal.iter().map(|record| record.text().len()).sum::<usize>();
    while world.journal.last().unwrap().number < 31_000 {
        world[ANA].play("4").unwrap();
        world.run(40);
        world[ANA].act(Command::Offer { what: Proposal::Takeback }).unwrap();
        world.run(40);
        world[BO].act(Command::Accept { what: Proposal::Takeback }).unwrap();
        world.run(40);
        assert!(stored_bytes(&world) < 10_000);
    }
    for _ in 0..500 {
        world.act(BO, Command::Say { text: "x".repeat(MAX_CHAT) });
        world.run(300);
        assert!(stored_bytes(&world) < 40_000);
    }
    world.restart();
    world.run(6000);
    world.play("45");
    assert_eq!((world.moves(BO), world.refusals(ANA)), ("45".into(), vec![]));
}

#[test]
fn a_room_keeps_its_last_twenty_matches_with_their_moves() {
    let mut world = World::playing();
    for _ in 0..23 {
        world.play("1212121");
        [ANA, BO].into_iter().for_each(|guest| world.act(guest, Command::Rematch));
    }
    world.restart();
    world.run(6000);
    let history = world.history(BO, Some(10));
    assert!(world.room(BO).past == 20 && history.iter().map(|past| past.number).eq(4..=23));
    let with_moves: Vec<_> = history.iter().filter(|past| !past.moves.is_empty()).collect();
    assert!(
        matches!(with_moves[..], [past] if past.moves.concat() == "1212121" && past.names == ["Bo", "Ana"])
    );
}

#[test]
fn damaged_records_are_refused_or_read_and_never_panic() {
    let mut world = World::with("liars-dice", Some(3), 2);
    world.play_all("1x1 liar");
    world.act(BO, Command::Resign);
    let mut read = 0;
    for (index, record) in world.journal.iter().enumerate() {
        let text = record.text();
        for (at, _) in text.match_indices(|c: char| c.is_ascii_digit()) {
            for digit in ["0", "9", "200"] {
                let mut records = world.journal.clone();
                let Ok(damaged) = Record::from_text(
                    record.room,
                    record.number,
                    &[&text[..at], digit, &text[at + 1..]].concat(),
                ) else {
                    continue;
                };
                records[index] = damaged;
                read += usize::from(make_a_room(&records));
            }
        }
    }
    world.journal.remove(1);
    assert!(read > 0 && !make_a_room(&world.journal));
}
