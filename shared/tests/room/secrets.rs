//! No byte that a viewer is sent depends on dice that they may not see.

use serde_json::{Value, json};
use stringphone_shared::Random;
use stringphone_shared::games::stock::liars_dice::LiarsDice;
use stringphone_shared::games::{CATALOGUE, Game, Playthrough, Seat, Turn, TurnGame};
use stringphone_shared::room::*;

use crate::world::*;

const TOKENS: [&str; 4] = ["a", "b", "c", "d"];

fn dice(seed: u64) -> Vec<Vec<u8>> {
    let mut game = LiarsDice::new(3);
    game.deal(&mut Random::seeded(seed));
    (0..3).map(|seat| game.view(Some(Seat(seat))).own).collect()
}

/// Every message to each of three players and a spectator, in a match whose first deal has this seed.
fn heard_with(seed: u64) -> Vec<Vec<Value>> {
    let enter = |kind: &str, peer: usize, room: &Value| json!({"type": kind, "game": "liars-dice", "seats": 3, "room": room, "token": TOKENS[peer].repeat(32), "rules": ["liars-dice"]});
    let mut first = World::empty();
    let room = first.exchange(0, enter("open", 0, &Value::Null))[0]["room"].take();
    (1..4).for_each(|peer| drop(first.exchange(peer, enter("join", peer, &room))));
    let with_seed = |record: &Record| {
        let mut text = record.text();
        if let Some(at) = text.find(r#"{"dealt":""#) {
            text.replace_range(at + 10..at + 26, &format!("{seed:016x}"));
        }
        Record::from_text(record.room, record.number, &text).unwrap()
    };
    let mut world = World::empty();
    world.journal = first.journal.iter().map(with_seed).collect();
    let mut heard: Vec<_> =
        (0..4).map(|peer| world.exchange(peer, enter("resume", peer, &room))).collect();
    let bid = |ply: u32, text: &str| json!({"type": "move", "match": 1, "ply": ply, "move": text});
    let script = [
        (0, bid(0, "2x3")),
        (1, bid(1, "1x1")),
        (1, json!({"type": "point", "at": "3x3"})),
        (1, bid(1, "3x3")),
        (3, json!({"type": "resync"})),
        (3, json!({"type": "history", "match": 1})),
        (2, json!({"type": "offer", "match": 1, "what": "takeback"})),
        (0, json!({"type": "say", "text": "hm"})),
        (2, bid(2, "9x9")),
    ];
    for (peer, message) in script {
        heard[peer].extend(world.exchange(peer, message));
    }
    (0..4).for_each(|peer| heard[peer].extend(world.heard(peer)));
    heard
}

#[test]
fn what_a_viewer_hears_is_the_same_whatever_the_hidden_dice() {
    let usual = heard_with(0);
    for seat in 0..3 {
        let twin = (1..).find(|&seed| dice(seed)[seat] == dice(0)[seat]).unwrap();
        let other = heard_with(twin);
        assert_eq!((&other[seat], &other[3]), (&usual[seat], &usual[3]));
        assert_ne!(other[(seat + 1) % 3], usual[(seat + 1) % 3], "the others' dice did change");
    }
}

#[test]
fn a_computer_is_told_only_its_own_dice() {
    let mut world = World::empty();
    world.computers_are_stuck = true;
    world.open("liars-dice", Some(2));
    world.act(ANA, Command::AddComputer { level: Default::default() });
    world.act(ANA, Command::Move { text: "1x1".into() });
    world.run(500);
    let request = serde_json::to_value(world.host.requests.pop_front().unwrap().1).unwrap();
    let mut expected = world.room(ANA).current.position.view.clone();
    assert_ne!(request["view"]["own"], expected["own"]);
    expected["own"] = request["view"]["own"].clone();
    assert_eq!(
        request,
        json!({"game": "liars-dice", "seat": 1, "level": "medium", "view": expected,
            "transcript": {"seats": 2, "options": {"dice": 5, "wild": false}, "chance": [], "moves": [], "movers": []}})
    );
}

#[test]
fn a_finished_match_reveals_its_chance_but_for_a_deal_that_was_cut_short() {
    let mut world = World::empty();
    world.open("liars-dice", Some(2));
    world.join("Bo");
    world.act(ANA, Command::Move { text: "3x3".into() });
    world.act(BO, Command::Move { text: "liar".into() });
    assert!(world.room(BO).current.chance.is_empty());
    world.act(BO, Command::Resign);
    let current = &world.room(BO).current;
    let game = Game::find(CATALOGUE, "liars-dice").unwrap();
    let replay = Playthrough::of(game, &current.transcript()).unwrap();
    assert_eq!(
        (&replay.view(None)["reveal"], replay.turn()),
        (&current.position.view["reveal"], Turn::Chance)
    );
}
