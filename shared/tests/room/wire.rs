//! The room's messages as a peer in another language meets them, pinned.

use serde_json::{Value, json};
use stringphone_shared::room::{Command, Limits};

use crate::world::*;

const TOKEN: &str = "00112233445566778899aabbccddeeff";

/// Ana has played column 4 against a raw peer, which has read all that came.
fn against_raw_peer(rules: &[&str]) -> (World, Vec<Value>) {
    let mut world = World::opened();
    let join = json!({"type": "join", "room": world.code(), "name": "Py", "token": TOKEN, "rules": rules, "new": 1});
    let mut heard = world.exchange(0, join);
    world.play("4");
    heard.extend(world.heard(0));
    (world, heard)
}

fn reason(answers: &[Value]) -> &str {
    answers.last().unwrap()["error"]["reason"].as_str().unwrap()
}

#[test]
fn a_thin_peer_gets_a_welcome_and_a_snapshot_for_each_change() {
    let (world, heard) = against_raw_peer(&[]);
    assert_eq!(
        heard[0],
        json!({"type": "welcome", "room": world.code(), "token": TOKEN, "next_id": 1, "chat": []})
    );
    let expected = json!({
        "type": "snapshot", "room": world.code(), "you": 2, "opener": 1, "grace": 60, "draws": 0,
        "actions": ["resign", "offer draw", "sit_out", "say", "rename"],
        "members": [
            {"id": 1, "name": "Ana", "present": true, "overdue": false, "computer": null, "wins": 0},
            {"id": 2, "name": "Py", "present": true, "overdue": false, "computer": null, "wins": 0},
        ],
        "match": {
            "number": 1, "game": "connect4", "seats": 2, "players": [1, 2], "seat": 1,
            "status": "playing", "winners": [], "ending": null,
            "position": {
                "moves": ["4"], "to_move": 1, "legal": ["1", "2", "3", "4", "5", "6", "7"],
                "view": {"columns": [[], [], [], [0], [], [], []], "line": []},
            },
        },
    });
    assert_eq!(heard[2..], [expected]);
}

#[test]
fn a_peer_with_the_rules_gets_only_the_move() {
    let (_, heard) = against_raw_peer(&["connect4"]);
    assert_eq!(heard[2..], [json!({"type": "moved", "match": 1, "ply": 0, "move": "4"})]);
}

#[test]
fn a_peer_with_the_rules_gets_the_clocks_with_the_move() {
    for (rules, kind) in [(json!([]), "snapshot"), (json!(["connect4"]), "moved")] {
        let mut world = World::opened();
        world.act(
            ANA,
            Command::Propose {
                game: "connect4".into(),
                seats: None,
                clock: "1+2".parse().ok(),
                options: Default::default(),
            },
        );
        world.exchange(0, json!({"type": "join", "room": world.code(), "rules": rules}));
        world.play("4");
        world.exchange(0, json!({"type": "move", "match": 1, "ply": 1, "move": "5"}));
        world.play("4");
        let heard = world.heard(0).remove(0);
        let left = heard.get("left").unwrap_or(&heard["match"]["clocks"]["left"]);
        assert!(
            heard["type"] == kind && left[0].as_u64() > Some(61_000) && left[1] == 60_000,
            "{heard}"
        );
    }
}

#[test]
fn a_command_is_applied_once_however_often_it_is_sent() {
    let (mut world, _) = against_raw_peer(&["connect4"]);
    let play = json!({"type": "move", "id": 1, "match": 1, "ply": 1, "move": "5"});
    let say = json!({"type": "say", "id": 3, "text": "hi"});
    let accepted = |id| json!({"type": "accepted", "id": id});
    let actions = ["resign", "offer draw", "offer takeback", "sit_out", "say", "rename"];
    assert_eq!(
        world.exchange(0, &play),
        [
            json!({"type": "moved", "match": 1, "ply": 1, "move": "5", "accepted": 1, "actions": actions})
        ]
    );
    let said = json!({"type": "said", "number": 1, "from": 2, "name": "Py", "text": "hi"});
    assert_eq!(world.exchange(0, &say), [said, accepted(3)]);
    world.play("4");
    world.heard(0);
    assert_eq!(world.exchange(0, &play), [accepted(1)]);
    assert_eq!(world.exchange(0, &say), [accepted(3)]);
    assert_eq!(
        reason(&world.exchange(0, json!({"type": "say", "id": 2, "text": "late"}))),
        "stale"
    );
    assert_eq!(
        reason(&world.exchange(0, json!({"type": "move", "match": 1, "ply": 1, "move": "5"}))),
        "stale"
    );
    assert_eq!((world.moves(ANA), world[ANA].chat().len()), ("454".into(), 1));
}

#[test]
fn a_move_for_an_earlier_match_is_discarded() {
    let (mut world, _) = against_raw_peer(&[]);
    world.exchange(0, json!({"type": "resign", "match": 1}));
    world[ANA].act(Command::Rematch).unwrap();
    world.exchange(0, json!({"type": "rematch", "match": 1}));
    assert_eq!(
        reason(&world.exchange(0, json!({"type": "move", "match": 1, "ply": 0, "move": "5"}))),
        "stale"
    );
    assert_eq!((world.room(ANA).current.number, world.moves(ANA)), (2, "".into()));
}

#[test]
fn bad_messages_are_refused_and_nobody_else_hears() {
    let (mut world, _) = against_raw_peer(&[]);
    while world[ANA].poll_event().is_some() {}
    for (text, expected) in [
        ("not json".into(), "malformed"),
        (json!({"type": "x".repeat(60_000)}).to_string(), "malformed"),
        (json!({"type": "move", "ply": -1}).to_string(), "malformed"),
        (json!({"type": "open", "game": "connect4"}).to_string(), "malformed"),
        ("[".repeat(10_000), "malformed"),
        (json!({"type": "say", "text": "x".repeat(501)}).to_string(), "bad_text"),
        (json!({"type": "rename", "name": "x".repeat(33)}).to_string(), "bad_text"),
    ] {
        assert_eq!(reason(&world.exchange(0, text)), expected);
    }
    assert_eq!(
        reason(&world.exchange(1, json!({"type": "say", "text": "before joining"}))),
        "malformed"
    );
    assert_eq!(reason(&world.exchange(1, json!({"type": "join", "room": "?"}))), "bad_code");
    let long_name = json!({"type": "join", "room": world.code(), "name": "x".repeat(33)});
    assert_eq!(reason(&world.exchange(1, long_name)), "bad_text");
    assert_eq!(world[ANA].poll_event(), None);
}

#[test]
fn only_a_move_may_make_a_message_longer_than_the_limit() {
    let mut limits = Limits::default();
    limits.message_size = 1024;
    let mut world = World::new(GOOD, limits, 1);
    world.open("telephone", Some(3));
    world.join("Bo");
    world.exchange(0, json!({"type": "join", "room": world.code()}));
    let spaces = " ".repeat(24_000);
    for message in [
        json!({"type": "say", "text": format!("hi{spaces}")}),
        json!({"type": "move", "match": 1, "ply": 0, "move": format!("hi{spaces}")}),
        json!({"type": "move", "match": 1, "ply": 0, "move": "hi", "padding": spaces}),
    ] {
        let answer = world.exchange(0, message);
        assert_eq!(answer[0]["error"]["message"], "Unreadable message: it is over 1024 bytes");
    }
    let long_move = json!({"type": "move", "match": 1, "ply": 0, "move": "x".repeat(9000)});
    assert_eq!(reason(&world.exchange(0, long_move)), "illegal_move");
}

#[test]
fn a_peer_that_names_its_rules_later_is_sent_moves_from_then_on() {
    let mut world = World::opened();
    world.exchange(0, json!({"type": "join", "room": world.code()}));
    assert!(world.exchange(0, json!({"type": "rules", "rules": ["connect4"]})).is_empty());
    world.play("4");
    assert_eq!(world.heard(0)[0]["type"], "moved");
}
