//! Real-time play in real browsers.

use std::thread;

use serde_json::json;
use stringphone_tests::{Phone, Relay, Terminal, becomes};

/// Keeps the field's picture at each frame. The first few may still show the layout settling.
const FILM: &str = "void (function shoot() {
    (window.shots ??= []).push(document.querySelector('canvas').toDataURL());
    requestAnimationFrame(shoot);
})()";

#[test]
fn three_phones_and_a_terminal_finish_a_round_and_agree_on_the_result() {
    let relay = Relay::start();
    let phones = [Phone::blank(), Phone::blank(), Phone::at(&relay.url())];
    // On a busy machine there is no time to open the pad once the round is on.
    phones[2].eval("localStorage.setItem('stringphone.1.worm.pad', true)");
    let mut terminal = Terminal::start(relay.udp, &["--new", "worm", "--name", "Tess"]);
    for phone in &phones {
        phone.open(&format!("{}?room={}", relay.url(), terminal.text("room")));
        phone.says("Waiting for Tess");
    }
    phones[2].tap("How to play");
    phones[2].shows("The worm that ate most wins");
    phones[2].tap("Close");
    terminal.send("/start");

    // Each phone steers into a wall, in a way of its own. The round does not wait, so all go at once.
    let ways: [fn(&Phone); 3] = [
        |phone| phone.press("←"),
        |phone| phone.swipe((150, 400), (250, 405)),
        |phone| phone.tap("right"),
    ];
    thread::scope(|scope| {
        for (phone, steer) in phones.iter().zip(ways) {
            scope.spawn(move || {
                phone.says("This is you");
                steer(phone);
                assert_eq!(phone.count(".treats .chip"), 4);
            });
        }
    });

    terminal.reaches("status", "over");
    let headings: Vec<_> = terminal.get("view")["worms"]
        .as_array()
        .unwrap()
        .iter()
        .map(|worm| worm["heading"].clone())
        .collect();
    assert_eq!(json!(headings), json!(["up", "left", "right", "right"]));
    // A stray treat can decide it.
    let winner = terminal.get("winners")[0].as_u64().map(|seat| seat as usize);
    for (seat, phone) in (1..).zip(&phones) {
        phone.says(&match winner {
            None => "Draw".into(),
            Some(winner) if winner == seat => "You won".into(),
            Some(winner) => format!("{} won", terminal.get("players")[winner].as_str().unwrap()),
        });
    }
    assert_eq!(phones[1].eval("[scrollX, scrollY, visualViewport.scale]"), json!([0, 0, 1]));
    let ticks: Vec<_> =
        terminal.lines_with("checksum").iter().filter_map(|line| line["tick"].as_u64()).collect();
    assert!(ticks.is_sorted() && (1..=ticks[ticks.len() - 1]).all(|tick| ticks.contains(&tick)));

    terminal.send("/start");
    terminal.reaches("match", 2);
    terminal.send("sideways\nRIGHT");
    assert!(
        terminal.process.finish().success() && terminal.text("error").contains("no such input")
    );
    assert_eq!(terminal.get("view")["worms"][0]["heading"], "right");
    let score: Vec<_> = (0..4).map(|seat| u32::from(winner == Some(seat))).collect();
    assert_eq!(terminal.get("score"), json!(score));
}

#[test]
fn alone_it_needs_no_network_pauses_when_hidden_and_keeps_the_best_score() {
    let relay = Relay::start();
    let phone = Phone::at(&relay.url());
    phone.eval("localStorage.setItem('stringphone.1.worm.best', 7)");
    phone.choose("Worm", "Play alone");
    phone.shows("Your best is 7");
    drop(relay);

    let game = phone.new_tab();
    phone.turn_to(&game);
    phone.shows("Paused");
    assert!(!phone.has("right"));
    phone.tap("Direction pad");
    becomes(|| phone.has("right"), true);
    assert_eq!(phone.eval("localStorage.getItem('stringphone.1.worm.pad')"), "true");
    phone.eval(FILM);
    // So many frames take two seconds or more, and even the countdown changes in one.
    becomes(|| phone.eval("shots.length > 120"), true);
    let pictures = || phone.eval("new Set(shots.slice(10)).size").as_u64().unwrap();
    assert_eq!(pictures(), 1);
    phone.tap("Paused");
    becomes(|| phone.count(".curtain b"), 1);
    phone.says("Game over");
    assert!(pictures() > 1);
    phone.tap("Play again");
    phone.says("Beat your best");
}

#[test]
fn beside_the_lab_the_field_is_large_and_a_slider_does_not_steer() {
    let relay = Relay::start();
    let terminal = Terminal::start(relay.udp, &["--new", "worm"]);
    let phone = Phone::at(&format!("{}?room={}", relay.url(), terminal.text("room")));
    phone.open_lab();
    phone.shows("Jitter");
    terminal.send("/start");
    phone.says("This is you");
    let (x, y) = phone.place_of("Jitter");
    phone.swipe((x - 60, y), (x - 20, y));
    assert!(phone.eval("document.querySelector('canvas').clientWidth").as_u64() > Some(320));
    terminal.reaches("status", "over");
    assert_eq!(terminal.get("view")["worms"][1]["heading"], "down");
}
