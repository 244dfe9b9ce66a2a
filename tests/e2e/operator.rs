//! What an operator does around a relay.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use rustix::process::Signal;
use serde_json::json;
use stringphone_tests::{Relay, Terminal, agent, ask, becomes, built, run};

/// Gives what it printed, as an error if it failed.
fn stringphone(arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(built("stringphone"));
    let output = run(
        command
            .args(arguments)
            .env("STRINGPHONE_HTTP", "127.0.0.1:0")
            .env("STRINGPHONE_UDP", "127.0.0.1:0"),
        b"",
    );
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if output.status.success() { Ok(text) } else { Err(text) }
}

#[test]
fn a_backup_of_a_running_relay_is_restored_after_a_crash_and_nothing_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let [store, copy, junk, alias] = ["rooms", "copy", "junk", "alias"]
        .map(|name| folder.path().join(name).to_str().unwrap().to_string());
    let mut relay = Relay::with(&["--store", &store]);
    let [ana, bo] = Terminal::pair(relay.udp);
    ana.send("4");
    bo.reaches("moves", json!(["4"]));
    let with = |command, file: &str| stringphone(&[command, file, "--store", &store]);
    with("backup", &copy).unwrap();
    assert_eq!(fs::metadata(&copy).unwrap().permissions().mode() & 0o777, 0o600);
    bo.send("5");
    ana.reaches("moves", json!(["4", "5"]));

    symlink(&store, &alias).and(fs::write(&junk, "These are notes, and no store.")).unwrap();
    assert!(stringphone(&["serve", "--store", &alias]).unwrap_err().contains("another relay"));
    assert!(with("restore", &copy).unwrap_err().contains("another relay"));
    assert!(with("backup", &alias).is_err() && with("backup", &junk).is_err());
    let room = ana.text("room");
    drop((ana, bo));
    relay.process.signal(Signal::KILL);
    relay.process.finish();
    assert!(with("restore", &junk).unwrap_err().contains("is no store"));

    let report = with("restore", &copy).unwrap();
    for (file, moves) in [(&store[..], "4"), (report.trim().rsplit(' ').next().unwrap(), "4 5")] {
        let relay = Relay::with(&["--store", file]);
        assert_eq!(Terminal::join(relay.udp, &room, "Cy").moves(), moves);
    }
}

#[test]
fn an_address_without_its_scheme_is_neither_a_file_nor_shown() {
    for typed in [":hunter2@db.test:6379", "127.0.0.1:6379/0", "localhost"] {
        let error = stringphone(&["serve", "--store", typed]).unwrap_err();
        assert!(error.contains("Put redis://") && !error.contains("hunter2"), "{error}");
    }
    Relay::with(&["--advertise", "127.0.0.1:9"]).process.prints("--advertise is ignored");
}

#[test]
fn a_room_in_play_at_a_crash_outlasts_the_restart_many_old_ones_expire_and_a_damaged_one_is_logged()
{
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rooms");
    let flags = ["--store", path.to_str().unwrap(), "--room-expiry", "6s"];
    let mut relay = Relay::with(&flags);
    let [ana, bo] = Terminal::pair(relay.udp);
    relay.process.signal(Signal::KILL);
    let store = rusqlite::Connection::open(&path).unwrap();
    store.execute_batch(
        "UPDATE rooms SET used = 0;
        WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 1000) INSERT INTO rooms SELECT i, 0 FROM n;
        INSERT INTO records VALUES ('ZZZZZZ', 1, NULL, '{\"events\":[]}');",
    ).unwrap();
    relay.restart(Signal::KILL, &flags);
    ana.send("4");
    bo.reaches("moves", json!(["4"]));
    becomes(
        || store.query_row("SELECT count(*) FROM rooms", [], |row| row.get::<_, u32>(0)).unwrap(),
        1,
    );
    assert!(
        Terminal::start(relay.udp, &["--room", "ZZZZZZ"]).text("error").contains("cannot read")
    );
    relay.process.prints("a room in the store is damaged");
}

#[test]
fn the_admin_port_lists_rooms_and_closes_one_for_good() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rooms");
    let flags = ["--store", path.to_str().unwrap(), "--admin", "127.0.0.1:0"];
    let mut relay = Relay::with(&flags);
    let rooms = |relay: &Relay| format!("http://{}/rooms", relay.process.prints(" admin="));
    let ([ana, _bo], mut cy) =
        (Terminal::pair(relay.udp), Terminal::start(relay.udp, &["--new", "chess"]));
    let (busy, left) = (ana.text("room"), cy.text("room"));
    let listed = agent().get(rooms(&relay)).call().unwrap().body_mut().read_to_string().unwrap();
    assert!(
        listed.lines().any(|line| line.contains(&busy) && line.contains(r#""names":["Ana","Bo"]"#)),
        "{listed}"
    );
    assert_eq!(
        agent().get(rooms(&relay)).header("host", "other.test").call().unwrap().status(),
        403
    );
    assert_eq!(relay.get("/rooms", &[]).status(), 404);

    assert_eq!(relay.close_room(&busy.to_lowercase()), 200);
    assert!(ana.text("error").contains("has closed this room"));
    cy.process.finish();
    relay.restart(Signal::TERM, &flags);
    assert_eq!([relay.close_room(&left), relay.close_room("ZZZZZZ")], [200, 404]);
    for room in [busy, left] {
        assert!(
            Terminal::start(relay.udp, &["--room", &room])
                .text("error")
                .contains("has closed this room")
        );
    }
}

#[test]
fn a_preview_names_the_rooms_link_and_a_terminal_takes_that_link() {
    let relay = Relay::with(&["--public-url", "https://games.test/play"]);
    let room = Terminal::start(relay.udp, &["--new", "chess"]).text("room");
    let page = relay.get(&format!("/?room={room}"), &[]).body_mut().read_to_string().unwrap();
    let link = format!("https://games.test/play/?room={room}");
    for tag in [
        &format!(r#""og:url" content="{link}""#),
        r#""og:image" content="https://games.test/play/card.png""#,
        "/chess.chunk.wasm",
    ] {
        assert!(page.contains(tag), "{tag}");
    }
    assert_eq!(Terminal::start(relay.udp, &["--room", &format!("{link}).")]).text("room"), room);
}

#[test]
fn a_refused_clock_fails_the_command_and_a_bad_field_is_refused_with_its_id() {
    let relay = Relay::start();
    let error =
        stringphone(&["play", "--udp", &relay.udp.to_string(), "--new", "worm", "--clock", "5+3"])
            .unwrap_err();
    assert!(error.contains("can have a clock"), "{error}");
    let mut socket = relay.websocket();
    let link = ask(&mut socket, "stringphone/1 hello").replace("welcome", "data");
    let answer =
        ask(&mut socket, &format!(r#"{} seq=1 |{{"type":"say","id":7,"text":5}}"#, link.trim()));
    assert!(answer.contains(r#""refused","id":7"#), "{answer}");
}

#[test]
fn closing_the_room_that_has_filled_the_store_lets_the_others_play_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rooms");
    let flags =
        ["--store", path.to_str().unwrap(), "--admin", "127.0.0.1:0", "--max-store-kb", "32"];
    let relay = Relay::with(&flags);
    let ([ana, bo], pest) =
        (Terminal::pair(relay.udp), Terminal::start(relay.udp, &["--new", "chess"]));
    pest.send(&format!("/say {}\n", "я".repeat(450)).repeat(19));
    relay.process.prints("the store is full");
    ana.send("4");
    assert_eq!(relay.close_room(&pest.text("room")), 200);
    bo.reaches("moves", json!(["4"]));
}
