//! One set of tests for every store.

use rustix::process::Signal;
use serde_json::json;
use stringphone_tests::{Redis, Relay, Terminal, becomes, eventually, old_store};

/// `is_stored` looks into the store itself, because asking the relay for a room counts as a use.
fn check(store: &str, is_stored: impl Fn(&str) -> bool) {
    a_room_keeps_moves_chat_score_and_seats(store);
    a_room_outlives_many_checkpoints(store);
    an_empty_room_expires(store, is_stored);
}

fn a_room_keeps_moves_chat_score_and_seats(store: &str) {
    let flags = ["--store", store, "--room-idle", "200ms"];
    let mut relay = Relay::with(&flags);
    let [mut ana, mut bo] = Terminal::pair(relay.udp);
    ana.send("/say Grüß dich\n/resign\n/rematch\n5");
    bo.reaches("status", "over");
    bo.send("/rematch\n4");
    bo.reaches("moves", json!(["4", "5"]));
    assert!(ana.process.finish().success() && bo.process.finish().success());

    let returns_whole = |relay: &Relay| {
        let mut back =
            Terminal::start(relay.udp, &["--room", &bo.text("room"), "--token", &bo.text("token")]);
        for field in ["moves", "score", "seat", "players", "said"] {
            back.reaches(field, bo.get(field));
        }
        back.process.finish();
    };
    returns_whole(&relay);
    if store != "memory" {
        becomes(|| relay.metric("rooms"), 0);
        returns_whole(&relay);
        relay.restart(Signal::KILL, &flags);
        returns_whole(&relay);
    }
}

fn a_room_outlives_many_checkpoints(store: &str) {
    let flags = ["--store", store, "--message-rate", "10000"];
    let mut relay = Relay::with(&flags);
    let [ana, bo] = Terminal::pair(relay.udp);
    ana.send(&"/resign\n/rematch\n".repeat(200));
    bo.send(&"/rematch\n/draw\n".repeat(200));
    ana.reaches("match", 201);
    if store != "memory" {
        relay.restart(Signal::KILL, &flags);
    }
    let watcher = Terminal::start(relay.udp, &["--room", &ana.text("room")]);
    assert_eq!((watcher.get("match"), watcher.get("score")), (json!(201), json!([0, 200])));
}

fn an_empty_room_expires(store: &str, is_stored: impl Fn(&str) -> bool) {
    let relay = Relay::with(&["--store", store, "--room-idle", "200ms", "--room-expiry", "1s"]);
    let mut ana = Terminal::start(relay.udp, &["--new", "connect4"]);
    let room = ana.text("room");
    ana.process.finish();
    becomes(|| relay.metric("rooms"), 0);
    becomes(|| is_stored(&room), false);
    assert!(Terminal::start(relay.udp, &["--room", &room]).text("error").contains("expired"));
}

#[test]
fn in_memory() {
    // A room that has left memory is nowhere else.
    check("memory", |_| false);
}

#[test]
fn in_sqlite() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rooms.sqlite");
    check(path.to_str().unwrap(), |room| {
        let store = rusqlite::Connection::open(&path).unwrap();
        eventually(|| store.prepare("SELECT 1 FROM rooms WHERE code = ?")?.exists([room]))
    });
}

#[test]
fn in_redis() {
    let redis = Redis::start();
    check(&redis.url, |room| redis.call(&["KEYS", &format!("*:{room}")]) != json!([]));
}

#[test]
fn the_keys_that_the_first_release_wrote_to_redis_open_whole_and_play_goes_on() {
    let redis = Redis::start();
    for command in old_store::lines::<Vec<String>>("redis-keys.jsonl") {
        redis.call(&command.iter().map(String::as_str).collect::<Vec<_>>());
    }
    old_store::check(&redis.url, "redis.jsonl");
}
