//! The engine of every iPhone browser.

use stringphone_tests::{Phone, Relay, Terminal, becomes};

#[test]
fn webkit_plays_a_match_of_connect4_and_a_round_of_worm() {
    let relay = Relay::start();
    let (home, ana) = (format!("http://{}/", relay.http), Phone::webkit());
    ana.open(&home);
    ana.choose("Connect4", "Play a friend");
    let bo = Phone::at(&ana.value("Invite link"));
    Phone::take_turns([&ana, &bo], "121");
    ana.go("refresh");
    Phone::take_turns([&bo, &ana], "2121");
    ana.says("You won");

    let terminal = Terminal::start(relay.udp, &["--new", "worm", "--seats", "2"]);
    ana.open(&format!("{home}?room={}", terminal.text("room")));
    ana.shows("s left");
    ana.press("←");
    becomes(|| terminal.get("view")["worms"][1]["heading"].clone(), "left");
    terminal.reaches("status", "over");
    ana.says(if terminal.get("winners")[0].is_null() { "Draw" } else { "won" });
    let painted = "(c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(byte => byte))(document.querySelector('canvas'))";
    assert_eq!(ana.eval(painted), true);
}
