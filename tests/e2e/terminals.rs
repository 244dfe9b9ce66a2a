//! The command line.

use std::process::Command;

use serde_json::json;
use stringphone_tests::{Flow, Process, Relay, TcpProxy, Terminal, becomes, built};

#[test]
fn piped_moves_wait_their_turn_and_the_program_exits_once_they_are_judged() {
    let relay = Relay::start();
    let [mut ana, mut bo] = Terminal::pair(relay.udp);
    ana.process.write("\u{FEFF}1\r\n\r\n 1 \r\n9\r\n1\r\n1");
    bo.process.write("2\n2\n2\n");
    assert!(ana.process.finish().success() && bo.process.finish().success());
    assert_eq!(ana.get("moves"), json!(["1", "2", "1", "2", "1", "2", "1"]));
    assert_eq!((ana.get("status"), ana.get("winners")), (json!("over"), json!([0])));
    assert_eq!(ana.get("players"), json!(["Ana", "Bo"]));
    assert_eq!(ana.lines_with("error").len(), 1);
    assert!(ana.text("error").contains("not legal"));
}

#[test]
fn a_token_returns_to_its_seat_and_a_latecomer_watches() {
    let relay = Relay::start();
    let [mut ana, bo] = Terminal::pair(relay.udp);
    let room = ana.text("room");
    ana.process.finish();
    bo.reaches("present", json!([false, true]));

    let watcher = Terminal::start(relay.udp, &["--room", &room.to_lowercase()]);
    watcher.send("4");
    assert!(watcher.text("error").contains("You are watching") && watcher.get("seat").is_null());

    let back = Terminal::start(relay.udp, &["--room", &room, "--token", &ana.text("token")]);
    back.send("4");
    watcher.reaches("moves", json!(["4"]));
}

#[test]
fn a_refused_entry_is_one_error_line_and_a_failure() {
    let relay = Relay::start();
    let long_name = "n".repeat(33);
    for (flags, explanation) in [
        (&["--room", "ZZZZZZ"][..], "no room ZZZZZZ"),
        (&["--new", "marbles"], "Choose from: connect4"),
        (&["--new", "connect4", "--seats", "3"], "is for 2 players"),
        (&["--new", "connect4", "--name", &long_name], "Shorten it to 32"),
    ] {
        let mut terminal = Terminal::start(relay.udp, flags);
        assert!(!terminal.process.finish().success());
        assert!(terminal.text("error").contains(explanation), "{:?}", terminal.process.lines());
    }
}

#[test]
fn a_person_gets_a_drawn_board() {
    let relay = Relay::start();
    let ana = Terminal::start(relay.udp, &["--new", "Connect 4", "--name", "Ana"]);
    let flags = ["play", "--udp", &relay.udp.to_string(), "--room", &ana.text("room")];
    let bo = Process::start(Command::new(built("stringphone")).args(flags));
    ana.send("2\n/say \x1b[2Jhello");
    bo.prints("| .  X  .  .  .  .  . |");
    bo.prints("Your turn: 1 2 3 4 5 6 7");
    assert_eq!(bo.prints("<Ana> "), "[2Jhello");
}

#[test]
fn the_chat_example_carries_lines_both_ways() {
    let chat = |role, address: &str| {
        Process::start(Command::new(built("examples/chat")).args([role, address]))
    };
    let listener = chat("listen", "127.0.0.1:0");
    let caller = chat("call", &listener.prints("listening on "));
    caller.write("are you there?\n");
    listener.prints("> are you there?");
    listener.write("yes\n");
    caller.prints("> yes");
}

#[test]
fn a_proposal_waits_for_both_players_and_each_is_shown_what_they_may_type() {
    let relay = Relay::start();
    let [ana, bo] = Terminal::pair(relay.udp);
    bo.reaches("actions", json!(["/draw", "/resign", "/say", "/name"]));
    ana.send("4\n/resign\n/propose Chess 5+3\n/rematch");
    let clock = json!({"seconds": 300, "increment": 3});
    bo.reaches(
        "next",
        json!({"game": "chess", "clock": clock, "options": {}, "players": ["Ana", "Bo"], "agreed": ["Ana"]}),
    );
    assert_eq!(
        (bo.get("game"), bo.get("actions")),
        (json!("connect4"), json!(["/rematch", "/say", "/name"]))
    );
    bo.send("/rematch");
    ana.reaches("game", "chess");
}

#[test]
fn someone_who_was_removed_comes_back_once_readmitted() {
    let relay = Relay::start();
    let [ana, mut bo] = Terminal::pair(relay.udp);
    ana.send("/remove bo\n/readmit bo\n/say sorry");
    assert!(bo.text("error").contains("removed you") && !bo.process.finish().success());
    ana.get("said");
    let back =
        Terminal::start(relay.udp, &["--room", &ana.text("room"), "--token", &bo.text("token")]);
    back.reaches("status", "playing");
}

#[test]
fn terminals_open_join_and_return_by_links_and_play_on_when_their_sockets_are_cut() {
    let relay = Relay::start();
    let proxy = TcpProxy::to(relay.http);
    let mut ana = Terminal::by_link(&format!("http://{}", proxy.address), &["--new", "connect4"]);
    let link = ana.text("link");
    let bo = Terminal::by_link(&format!("<{link}>."), &["--name", "Bo"]);
    ana.send("4");
    bo.reaches("moves", json!(["4"]));
    proxy.set(Flow::Cut);
    bo.send("5");
    bo.process.prints("Lost touch with http://");
    proxy.set(Flow::Open);
    ana.reaches("moves", json!(["4", "5"]));

    assert!(ana.process.finish().success());
    bo.reaches("present", json!([false, true]));
    let back = Terminal::by_link(&format!("{link}#seat={}", ana.text("token")), &[]);
    back.send("/remove bo");
    back.reaches("status", "waiting");
    let cy = Terminal::by_link(&link, &["--name", "Cy"]);
    back.reaches("knocks", json!(["Cy"]));
    back.send("/admit CY");
    cy.reaches("seat", 1);

    let error = |link: &str| Terminal::by_link(link, &[]).text("error");
    assert!(error(&format!("http://{}/", relay.http)).contains("names no room"));
    assert!(error(&link.replace("/?", "/elsewhere/?")).contains("404"));
}

#[test]
fn at_a_keyboard_lines_can_be_mended_and_arrows_count_at_once() {
    let relay = Relay::start();
    let on_a_terminal = |game| {
        let mut command = Command::new("python3");
        command.args(["-c", "import pty, sys; pty.spawn(sys.argv[1:])"]).arg(built("stringphone"));
        let person = Process::start(command.args([
            "play",
            "--udp",
            &relay.udp.to_string(),
            "--seats",
            "2",
            "--new",
            game,
        ]));
        let friend = Terminal::join(relay.udp, &person.prints("Room ")[..6], "Bo");
        friend.reaches("status", "playing");
        (person, friend)
    };
    let (person, friend) = on_a_terminal("connect4");
    person.write("3é\x7f\x7f4\r");
    friend.reaches("moves", json!(["4"]));

    let (person, friend) = on_a_terminal("worm");
    person.prints("Steer with");
    person.write("\x1b[D");
    becomes(|| friend.get("view")["worms"][0]["heading"].clone(), "left");
}
