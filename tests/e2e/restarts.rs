//! The store: restarts, and all that can be wrong with its file.

use std::fs;
use std::path::Path;
use std::process::Command;

use rusqlite::Connection;
use rustix::process::Signal;
use serde_json::json;
use stringphone_tests::{
    Process, Relay, Terminal, becomes, built, eventually, in_repository, is_readable_in,
};

use stringphone_tests::pair::phone_and_terminal;

struct Store {
    folder: tempfile::TempDir,
    path: String,
}

fn store() -> Store {
    let folder = tempfile::tempdir().unwrap();
    Store { path: folder.path().join("rooms.sqlite").to_str().unwrap().into(), folder }
}

fn refusal_of(path: &str) -> String {
    let flags = ["serve", "--http", "127.0.0.1:0", "--udp", "127.0.0.1:0", "--store", path];
    let mut process = Process::start(Command::new(built("stringphone")).args(flags));
    assert!(!process.finish().success());
    process.lines().concat()
}

#[test]
fn a_phone_and_a_terminal_play_on_through_restarts_with_seats_moves_chat_and_score() {
    let store = store();
    let flags = ["--store", &store.path];
    let mut relay = Relay::with(&flags);
    let (phone, bo) = phone_and_terminal(&relay, &relay.url());
    phone.eval("window.notReloaded = true");
    bo.send("/say a secret\n/resign\n/rematch\n1");
    phone.tap("Rematch");
    for (signal, column) in [(Signal::KILL, '2'), (Signal::TERM, '3')] {
        phone.says("Your turn");
        assert!(
            !relay
                .process
                .lines()
                .iter()
                .any(|line| line.contains("secret") || line.contains(&bo.text("token")))
        );
        relay.restart(signal, &flags);
        phone.drop_in(column);
        bo.send("1");
    }
    bo.reaches("moves", json!(["1", "2", "1", "3", "1"]));
    assert_eq!((bo.get("score"), phone.eval("notReloaded")), (json!([0, 1]), json!(true)));
    assert_eq!(
        Terminal::start(relay.udp, &["--room", &bo.text("room")]).get("said")["text"],
        "a secret"
    );

    relay.restart(Signal::TERM, &["--store", "memory"]);
    let bytes = fs::read(&store.path).unwrap();
    let holds = |text: &str| bytes.windows(text.len()).any(|window| window == text.as_bytes());
    assert!(holds("a secret") && !holds(&bo.text("token")));
}

#[test]
fn a_round_in_flight_starts_again_and_the_room_keeps_its_score() {
    let store = store();
    let flags = ["--store", &store.path];
    let mut relay = Relay::with(&flags);
    let ana = Terminal::start(relay.udp, &["--new", "worm"]);
    ana.send("/computer\n/start\nleft");
    ana.reaches("status", "over");
    let score = ana.get("score");
    ana.send("/start");
    becomes(|| ana.get("match") == 2 && ana.get("tick").as_u64() > Some(15), true);
    relay.restart(Signal::KILL, &flags);
    becomes(|| ana.get("tick").as_u64().unwrap() < 15, true);
    assert_eq!(
        (ana.get("match"), ana.get("status"), ana.get("score")),
        (json!(2), json!("playing"), score)
    );
}

#[test]
fn a_store_of_each_earlier_format_opens_whole_and_its_erased_rows_are_gone() {
    for (format, holds_erased_rows) in [(1, false), (2, true)] {
        let store = store();
        let fixture = |ending| in_repository(&format!("tests/data/store-{format}.{ending}"));
        fs::copy(fixture("sqlite"), &store.path).unwrap();
        let is_readable = || is_readable_in(store.folder.path(), "of a closed room");
        assert_eq!(is_readable(), holds_erased_rows);
        let relay = Relay::with(&["--store", &store.path, "--room-expiry", "90years"]);
        assert!(!is_readable());

        let expected = fs::read_to_string(fixture("jsonl")).unwrap();
        assert!(expected.lines().count() >= 2);
        for line in expected.lines() {
            let room: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
            let [code, token] = ["room", "token"].map(|field| room[field].as_str().unwrap());
            let back = Terminal::start(relay.udp, &["--room", code, "--token", token]);
            room.iter().for_each(|(field, value)| back.reaches(field, value.clone()));
        }
    }
}

#[test]
fn the_default_store_is_in_the_users_data_folder() {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(built("stringphone"));
    command
        .args(["serve", "--http", "127.0.0.1:0", "--udp", "127.0.0.1:0"])
        .env_clear()
        .env("HOME", home.path());
    let path = Process::start(&mut command).prints("store=").replace('"', "");
    assert!(Path::new(&path).starts_with(home.path()) && Path::new(&path).exists(), "{path}");
}

#[test]
fn a_store_that_is_corrupt_newer_foreign_or_in_use_is_refused_and_left_alone() {
    let store = store();
    let sound = fs::read(in_repository("tests/data/store-1.sqlite")).unwrap();
    let changed = |sql: &str| {
        fs::write(&store.path, &sound).unwrap();
        Connection::open(&store.path).unwrap().execute_batch(sql).unwrap();
        fs::read(&store.path).unwrap()
    };
    let scribbled = [&sound[..1024], &vec![0xAB; sound.len() - 1024]].concat();
    for (bytes, explanation) in [
        (b"my diary, which is no database at all".repeat(9), "corrupt"),
        (scribbled, "corrupt"),
        (changed("PRAGMA user_version = 4"), "newer Stringphone"),
        (changed("PRAGMA application_id = 0"), "another program's"),
    ] {
        fs::write(&store.path, &bytes).unwrap();
        let refusal = refusal_of(&store.path);
        assert!(
            refusal.contains(explanation) && fs::read(&store.path).unwrap() == bytes,
            "{refusal}"
        );
    }
    fs::remove_file(&store.path).unwrap();
    let _first = Relay::with(&["--store", &store.path]);
    assert!(refusal_of(&store.path).contains("another relay"));
}

#[test]
fn while_the_store_is_locked_moves_wait_with_a_notice() {
    let store = store();
    let relay = Relay::with(&["--store", &store.path]);
    let [ana, bo] = Terminal::pair(relay.udp);
    let intruder = Connection::open(&store.path).unwrap();
    intruder.execute_batch("BEGIN IMMEDIATE").unwrap();
    ana.send("4");
    assert!(ana.text("error").contains("cannot save"));
    assert_eq!((ana.get("moves"), bo.get("moves")), (json!([]), json!([])));
    assert_eq!(relay.get("/healthz", &[]).status(), 503);
    drop(intruder);
    bo.reaches("moves", json!(["4"]));
}

#[test]
fn a_full_store_confirms_nothing_that_it_could_not_keep() {
    let store = store();
    let mut relay = Relay::with(&["--store", &store.path, "--max-store-kb", "16"]);
    let mut ana = Terminal::start(relay.udp, &["--new", "connect4"]);
    (0..15).for_each(|line| ana.send(&format!("/say {line} {}", "x".repeat(450))));
    relay.process.prints("full");
    assert!(ana.text("error").contains("cannot save"));
    let (confirmed, room) = (ana.get("said"), ana.text("room"));
    ana.process.signal(Signal::KILL);
    ana.process.finish();

    relay.restart(Signal::KILL, &["--store", &store.path]);
    Terminal::start(relay.udp, &["--room", &room]).reaches("said", confirmed);
}

#[test]
fn abandoned_rooms_expire_and_leave_nothing_behind() {
    let store = store();
    let relay = Relay::with(&[
        "--store",
        &store.path,
        "--room-idle",
        "300ms",
        "--room-expiry",
        "2s",
        "--client-timeout",
        "1s",
    ]);
    let files =
        || fs::read_dir(format!("/proc/{}/fd", relay.process.id())).map(Iterator::count).ok();
    let (tasks, open_files) = (relay.metric("tasks"), files());
    let abandon = |_| {
        let mut socket = relay.websocket();
        let link =
            stringphone_tests::ask(&mut socket, "stringphone/1 hello").replace("welcome", "data");
        let mut answer = stringphone_tests::ask(
            &mut socket,
            &format!(r#"{} seq=1 |{{"type":"open","game":"connect4"}}"#, link.trim()),
        );
        while !answer.contains("room") {
            answer = socket.read().unwrap().into_text().unwrap().to_string();
        }
        (socket, answer.split('"').nth(7).unwrap().to_string())
    };
    let abandoned: Vec<_> = (0..500).map(abandon).collect();

    becomes(|| ["rooms", "connections", "tasks"].map(|name| relay.metric(name)), [0, 0, tasks]);
    becomes(|| files() <= open_files, true);
    let rows = || {
        Connection::open(&store.path)?
            .query_row("SELECT count(*) FROM records", [], |row| row.get::<_, i64>(0))
    };
    becomes(|| eventually(rows), 0);
    assert!(
        Terminal::start(relay.udp, &["--room", &abandoned[0].1])
            .text("error")
            .contains("may have expired")
    );
}
