//! The other two engines: that of every iPhone browser, and Firefox.

use std::process::Command;

use stringphone_tests::web_game::WebGames;
use stringphone_tests::{Phone, Relay, Terminal, becomes};

#[test]
fn webkit_plays_a_match_of_connect4_and_a_round_of_worm() {
    play_connect4_and_worm(&Relay::start(), &Phone::webkit());
}

#[test]
fn firefox_plays_those_over_the_data_channel_and_a_web_game() {
    if std::env::var_os("IN_A_NAMESPACE").is_none() {
        return run_this_test_in_a_namespace();
    }
    let page = "<button onclick='webxdc.sendUpdate({payload: 1})'>Count</button><script>total = 0; webxdc.setUpdateListener(() => total++)</script>";
    let games = WebGames::of(&[("count/index.html", page)]);
    let (relay, ana) =
        (Relay::with(&[&games.flags()[..], &["--udp", "10.9.0.2:0"]].concat()), Phone::firefox());
    play_connect4_and_worm(&relay, &ana);
    assert!(relay.metric("channel_datagrams_total") > 20);

    ana.open(&format!("http://{}/?new=count", relay.http));
    let bo = Phone::at(&format!("{}?room={}", relay.url(), ana.room()));
    [&ana, &bo].iter().for_each(|phone| phone.in_game(|| phone.tap("Count")));
    becomes(
        || [&ana, &bo].map(|phone| phone.game_eval("total")),
        [2, 2].map(serde_json::Value::from),
    );
}

/// Firefox opens no data channel over loopback, so it gets a device of its own that leads nowhere.
fn run_this_test_in_a_namespace() {
    let script = "ip link set lo up && ip link add near type veth peer name far && ip address add 10.9.0.2/24 dev near &&
        ip link set near up && ip link set far up && ip route add default dev near && exec \"$0\" --exact \"$1\"";
    let mut command = Command::new("unshare");
    command
        .args(["--net", "--map-root-user", "sh", "-c", script])
        .arg(std::env::current_exe().unwrap());
    let output = command
        .arg(std::thread::current().name().unwrap())
        .env("IN_A_NAMESPACE", "1")
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(printed.contains("1 passed"), "{printed}");
}

fn play_connect4_and_worm(relay: &Relay, ana: &Phone) {
    let home = format!("http://{}/", relay.http);
    ana.open(&home);
    ana.choose("Connect4", "Play a friend");
    let bo = Phone::at(&ana.value("Invite link"));
    Phone::take_turns([ana, &bo], "121");
    ana.go("refresh");
    Phone::take_turns([&bo, ana], "2121");
    ana.says("You won");

    let terminal = Terminal::start(relay.udp, &["--new", "worm", "--seats", "2"]);
    ana.open(&format!("{home}?room={}", terminal.text("room")));
    ana.shows("s left");
    becomes(|| ana.count(".curtain"), 0);
    ana.press("←");
    becomes(|| terminal.get("view")["worms"][1]["heading"].clone(), "left");
    terminal.reaches("status", "over");
    ana.says(if terminal.get("winners")[0].is_null() { "Draw" } else { "won" });
    let painted = "(c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(byte => byte))(document.querySelector('canvas'))";
    assert_eq!(ana.eval(painted), true);
}
