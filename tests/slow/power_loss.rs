//! What is on the disk at the worst moment. `strace` makes system calls fail, or kills the program at one.

use std::process::Command;

use rustix::process::Signal;
use serde_json::json;
use stringphone_tests::{Process, Relay, Terminal, built, run};

#[test]
fn nothing_is_confirmed_and_no_room_is_called_closed_while_flushes_fail() {
    let folder = tempfile::tempdir().unwrap();
    let store = folder.path().join("rooms");
    let flags = ["--store", store.to_str().unwrap(), "--admin", "127.0.0.1:0"];
    let mut relay = Relay::with(&flags);
    let ([ana, bo], [cy, _di]) = (Terminal::pair(relay.udp), Terminal::pair(relay.udp));
    let mut strace = Process::start(
        Command::new("strace")
            .args("-f -e trace=fsync,fdatasync -e inject=fsync,fdatasync:error=EIO -p".split(' '))
            .arg(relay.process.id().to_string()),
    );
    strace.prints("attached");
    ana.send("4");
    assert!(ana.text("error").contains("cannot save"));
    assert_eq!(relay.close_room(&cy.text("room")), 503);
    assert_eq!((ana.moves(), bo.moves()), (String::new(), String::new()));

    strace.signal(Signal::TERM);
    strace.finish();
    bo.reaches("moves", json!(["4"]));
    relay.restart(Signal::KILL, &flags);
    assert_eq!(Terminal::join(relay.udp, &ana.text("room"), "Ed").moves(), "4");
}

#[test]
fn a_restore_that_is_killed_at_any_step_leaves_the_old_store_or_the_copy() {
    let mut outcomes = Vec::new();
    for call in ["/^link", "/^rename", "/^unlink", "fsync"] {
        for step in 1.. {
            let folder = tempfile::tempdir().unwrap();
            let [store, copy] =
                ["rooms", "copy"].map(|name| folder.path().join(name).display().to_string());
            let mut relay = Relay::with(&["--store", &store]);
            let [ana, bo] = Terminal::pair(relay.udp);
            let backup = run(
                Command::new(built("stringphone")).args(["backup", &copy, "--store", &store]),
                b"",
            );
            assert!(backup.status.success());
            ana.send("4");
            bo.reaches("moves", json!(["4"]));
            relay.process.signal(Signal::KILL);
            relay.process.finish();

            let mut restore = Command::new("strace");
            restore
                .args(["-e", &format!("inject={call}:signal=KILL:when={step}")])
                .arg(built("stringphone"));
            let has_ended =
                run(restore.args(["restore", &copy, "--store", &store]), b"").status.success();
            let relay = Relay::with(&["--store", &store]);
            outcomes.push((has_ended, Terminal::join(relay.udp, &ana.text("room"), "Cy").moves()));
            if has_ended {
                break;
            }
        }
    }
    outcomes.sort();
    outcomes.dedup();
    assert_eq!(outcomes, [(false, String::new()), (false, "4".into()), (true, String::new())]);
}
