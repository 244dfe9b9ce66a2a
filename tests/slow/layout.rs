//! Every state of the page fits every phone, with the longest names and the most players.

use serde_json::json;
use stringphone_tests::states::{self, STATES};
use stringphone_tests::{Phone, Terminal};

/// The last is a phone whose page is zoomed to 200%.
const SIZES: [(u32, u32); 8] = [
    (320, 568),
    (568, 320),
    (360, 640),
    (640, 360),
    (390, 844),
    (412, 915),
    (915, 412),
    (195, 422),
];
const SHEETS: [&str; 6] = ["People", "Chat", "Resign", "Game and clock", "Liar's Dice", "Share"];

/// Lists what is wrong with the present screen, at each size.
fn faults(phone: &Phone, name: &str, sizes: &[(u32, u32)]) -> Vec<String> {
    let (script, mut found) = (format!("(\n{})", include_str!("layout.js")), Vec::new());
    for &(width, height) in sizes {
        phone.resize(width, height);
        let faults: Vec<String> = serde_json::from_value(phone.eval(&script)).unwrap();
        found.extend(faults.iter().map(|fault| {
            format!("{name} at {width}x{height}: {}", fault.replace(&"W".repeat(30), ""))
        }));
    }
    phone.resize(390, 844);
    found
}

#[test]
fn nothing_is_clipped_overlapped_or_off_screen() {
    let (relay, phone, mut found) = (states::relay(), Phone::blank(), Vec::new());
    for (name, state) in STATES {
        let _friends = state(&relay, &phone);
        found.extend(faults(&phone, name, &SIZES));
        for sheet in SHEETS.into_iter().filter(|sheet| phone.has(sheet)) {
            phone.tap(sheet);
            found.extend(faults(&phone, &format!("{name} > {sheet}"), &SIZES));
            phone.tap("Close");
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn the_shared_screen_fits_phones_and_tablets_too() {
    let relay = states::relay();
    let sizes = [&SIZES[..], &[(768, 1024), (1024, 768), (1280, 720), (1080, 1920)]].concat();
    let ana = Terminal::start(relay.udp, &["--new", "connect4", "--name", "Ana"]);
    let screen = Phone::at(&format!("{}?tv={}", relay.url(), ana.text("room")));
    screen.shows("Ana");
    let mut found = faults(&screen, "lobby", &sizes);
    let bo = Terminal::join(relay.udp, &ana.text("room"), "Bo");
    ana.send("4");
    bo.send("4");
    ana.reaches("moves", json!(["4", "4"]));
    screen.says("Waiting for Ana");
    found.extend(faults(&screen, "match", &sizes));
    bo.send("/resign");
    screen.says("Ana won");
    found.extend(faults(&screen, "result", &sizes));
    assert!(found.is_empty(), "{}", found.join("\n"));
}
