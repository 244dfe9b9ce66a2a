//! Arbitrary bytes and arbitrary sequences of messages break nothing.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use stringphone_shared::games::{CATALOGUE, Game};

use crate::abuse;
use crate::world::World;

fn value() -> impl Strategy<Value = Value> {
    let words = [
        "1", "4", "7", "left", "up", "a1", "e2e4", "1x2", "liar", "hard", "worm", "chess", "",
        "\u{1b}",
    ];
    prop_oneof![
        6 => (0..4u32).prop_map(Value::from),
        4 => select(words.to_vec()).prop_map(Value::from),
        1 => select(vec![json!(null), json!(-1), json!(127), json!(255), json!(u32::MAX), json!([]), json!([[u32::MAX, "up"]]), json!([[9, "left"]])]),
    ]
}

fn message() -> impl Strategy<Value = String> {
    let kinds = "open join resume move move move resign rematch start start add_computer remove give_seat claim say rename point steer resync offer accept decline rules queue propose readmit history";
    let keys = [
        "id", "match", "ply", "move", "text", "name", "member", "seat", "level", "inputs", "at",
        "room", "game", "seats",
    ];
    let usual = (0..3u32, 0..5u32, select(vec!["1", "4", "a1", "d3", "e2e4", "1x2"]));
    (0..2, select(kinds.split(' ').collect::<Vec<_>>()), usual, vec((select(keys.to_vec()), value()), 0..3)).prop_map(|(peer, kind, (ply, member, text), odd)| {
        let mut message = json!({"type": kind, "match": 1, "ply": ply, "move": text, "text": text, "member": member, "what": (["draw", "takeback"][ply as usize % 2]), "game": (["worm", "liars-dice", "chess"][member as usize % 3]), "clock": {"seconds": 1, "increment": 0}});
        odd.into_iter().for_each(|(key, value)| message[key] = value);
        format!("{peer}{message}")
    })
}

fn datagram() -> impl Strategy<Value = Vec<u8>> {
    let header = "stringphone/1 (hello|data|bye|welcome|error)( link=@)?( (ack|seq|latest|more)=([0-3]|18446744073709551615))*( \\|.{0,9})?";
    prop_oneof![vec(any::<u8>(), 0..1300), header.prop_map(String::into_bytes)]
}

/// All that a host says to a player in the first second of a game.
fn real_messages(game: &str) -> Vec<Value> {
    let mut world = World::empty();
    let seats = 2.max(*Game::find(CATALOGUE, game).unwrap().info.seats.start());
    world.open(game, Some(seats));
    (2..seats).for_each(|_| _ = world.join("Bo"));
    let mut heard = world.exchange(0, json!({"type": "join", "room": world.code()}));
    world.run(700);
    heard.extend(world.heard(0));
    heard
}

/// Replaces the leaf that `path` leads to.
fn corrupt(message: &mut Value, path: &[usize], with: &Value) {
    let child = match (&mut *message, path.first()) {
        (Value::Object(fields), Some(step)) if !fields.is_empty() => {
            let count = fields.len();
            fields.values_mut().nth(step % count)
        }
        (Value::Array(items), Some(step)) if !items.is_empty() => {
            let count = items.len();
            items.get_mut(step % count)
        }
        _ => None,
    };
    match child {
        Some(child) => corrupt(child, &path[1..], with),
        None => *message = with.clone(),
    }
}

fn slices(items: &[Vec<u8>]) -> Vec<&[u8]> {
    items.iter().map(Vec::as_slice).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_link_takes_any_datagrams(datagrams in vec(datagram(), 0..30)) {
        abuse::link(&slices(&datagrams));
    }

    #[test]
    fn a_host_takes_any_messages(game in 0..CATALOGUE.len(), messages in vec(prop_oneof![9 => message(), 1 => ".{0,50}"], 0..40)) {
        abuse::host(game, &messages.iter().map(String::as_bytes).collect::<Vec<_>>());
    }

    #[test]
    fn a_guest_takes_any_corruption_of_real_messages(game in 0..CATALOGUE.len(), faults in vec((0..12usize, vec(0..60usize, 8), value()), 0..8)) {
        let mut messages = real_messages(CATALOGUE[game].info.id);
        for (index, path, with) in faults {
            let count = messages.len();
            corrupt(&mut messages[index % count], &path, &with);
        }
        abuse::guest(&slices(&messages.iter().map(|message| message.to_string().into_bytes()).collect::<Vec<_>>()));
    }
}
