//! One set of tests for every store.

use std::path::Path;
use std::process::Command;

use rustix::process::Signal;
use serde_json::json;
use stringphone_tests::{
    Phone, Process, Redis, Relay, Terminal, becomes, built, eventually, first_answer, free_port,
    in_repository, is_readable_in, old_store, run,
};

/// `is_stored` looks into the store itself, because asking the relay for a room counts as a use.
fn check(store: &str, is_stored: impl Fn(&str) -> bool) {
    a_room_keeps_moves_chat_score_and_seats(store);
    a_room_outlives_many_checkpoints(store);
    an_empty_room_expires(store, is_stored);
    a_room_that_is_only_peeked_at_expires(store);
}

fn a_room_that_is_only_peeked_at_expires(store: &str) {
    let relay = Relay::with(&["--store", store, "--room-idle", "2s", "--room-expiry", "3s"]);
    let mut ana = Terminal::start(relay.udp, &["--new", "connect4"]);
    let peek =
        json!({"type": "resume", "room": ana.get("room"), "token": ana.get("token"), "peek": true});
    ana.process.finish();
    let is_there = || first_answer(&mut relay.websocket(), &peek).contains("snapshot");
    assert!(is_there());
    becomes(is_there, false);
}

/// Gives the relay, once it has closed a room in which `words` were said.
fn close_a_room(store: &str, folder: &Path, words: &str) -> Relay {
    let relay = Relay::with(&["--store", store, "--admin", "127.0.0.1:0"]);
    let [ana, bo] = Terminal::pair(relay.udp);
    ana.send(&format!("/say {words}"));
    bo.get("said");
    assert!(is_readable_in(folder, words));
    assert_eq!(relay.close_room(&ana.text("room")), 200);
    relay
}

#[test]
fn the_words_of_a_closed_room_are_in_no_file_of_either_store_and_in_no_backup() {
    let folder = tempfile::tempdir().unwrap();
    let [store, copy] =
        ["rooms", "copy"].map(|name| folder.path().join(name).display().to_string());
    let _relay = close_a_room(&store, folder.path(), "a secret");
    assert!(
        run(Command::new(built("stringphone")).args(["backup", &copy, "--store", &store]), b"")
            .status
            .success()
    );
    assert!(!is_readable_in(folder.path(), "a secret"));

    let redis = Redis::start();
    let _relay = close_a_room(&redis.url, redis.folder.path(), "a secret");
    becomes(|| is_readable_in(redis.folder.path(), "a secret"), false);
}

#[test]
fn a_redis_that_can_lose_moves_is_refused_with_commands_that_mend_it() {
    let redis = Redis::start();
    for (name, value) in
        [("appendonly", "no"), ("appendfsync", "everysec"), ("maxmemory-policy", "allkeys-lru")]
    {
        redis.call(&["CONFIG", "SET", name, value]);
    }
    let flags = ["serve", "--http", "127.0.0.1:0", "--udp", "127.0.0.1:0", "--store", &redis.url];
    let refused = run(Command::new(built("stringphone")).args(flags), b"");
    let advice = String::from_utf8(refused.stderr).unwrap();
    let mends: Vec<_> =
        advice.lines().map(str::trim).filter(|line| line.starts_with("CONFIG SET")).collect();
    assert!(!refused.status.success() && mends.len() == 3, "{advice}");
    Terminal::pair(Relay::with(&["--store", &redis.url, "--accept-redis-loss"]).udp);

    mends.iter().for_each(|line| _ = redis.call(&line.split(' ').collect::<Vec<_>>()));
    let relay = redis.relay();
    Terminal::pair(relay.udp);
    // As after a restart with the stock settings.
    redis.call(&["CONFIG", "SET", "appendonly", "no"]);
    redis.call(&["CLIENT", "KILL", "TYPE", "normal"]);
    relay.process.prints("CONFIG SET appendonly yes");
    assert_eq!(relay.get("/healthz", &[]).status(), 503);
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
fn the_keys_that_each_release_wrote_to_redis_open_whole_and_play_goes_on() {
    for format in old_store::FORMATS {
        let redis = Redis::start();
        for command in old_store::lines::<Vec<String>>(format, "redis-keys.jsonl") {
            redis.call(&command.iter().map(String::as_str).collect::<Vec<_>>());
        }
        old_store::check(&redis.url, format, "redis.jsonl");
    }
}

#[test]
fn the_manuals_recipe_for_redis_works_by_each_scheme_and_over_tls() {
    let manual = std::fs::read_to_string(in_repository("docs/store.md")).unwrap();
    let recipe = manual
        .lines()
        .find(|line| line.starts_with("redis-server"))
        .unwrap()
        .replace("10.0.0.2", "127.0.0.1");
    let (folder, plain, tls) = (tempfile::tempdir().unwrap(), free_port(), free_port());
    let script = format!(
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1 \
        -addext basicConstraints=CA:FALSE && exec {recipe} --port {plain} --tls-port {tls} --tls-cert-file cert --tls-key-file key --tls-auth-clients no"
    );
    let redis = Process::start(
        Command::new("sh").args(["-c", &script]).env("PASSWORD", "hunter2").current_dir(&folder),
    );
    redis.prints("Ready to accept connections");
    for (scheme, port) in [("redis", plain), ("Valkey", plain), ("rediss", tls), ("valkeys", tls)] {
        let mut command = Command::new(built("stringphone"));
        command.args(["serve", "--store", &format!("{scheme}://:hunter2@127.0.0.1:{port}")]);
        let relay = Relay::run(
            command.env("SSL_CERT_FILE", folder.path().join("cert")).env_remove("SSL_CERT_DIR"),
        );
        Terminal::pair(relay.udp);
        assert!(!relay.process.lines().concat().contains("hunter2"));
    }
}

#[test]
fn a_room_on_a_phone_is_found_again_after_redis_has_lost_it() {
    let redis = Redis::start();
    let (first, second) = (redis.relay(), redis.relay());
    let host = Phone::at(&(first.url() + "?host=connect4"));
    let room = host.room();
    let key = format!("stringphone:1:device:{room}");
    becomes(|| redis.call(&["DEL", &key]), json!(1));
    becomes(|| redis.call(&["EXISTS", &key]), json!(1));
    Terminal::join(second.udp, &room, "Bo").reaches("status", "playing");
}
