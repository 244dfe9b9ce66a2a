//! Draws every screen at each size into `target/screens`. With arguments, only those scenes.

use std::time::Duration;
use std::{fs, thread};

use serde_json::json;
use stringphone_tests::{Flow, Phone, Relay, TcpProxy, Terminal, in_repository};

const SIZES: [(&str, u32, u32, &str); 4] = [
    ("small", 320, 568, "light"),
    ("sideways", 844, 390, "dark"),
    ("desktop", 1280, 800, "light"),
    ("dark", 390, 844, "dark"),
];

type Scene = fn(&Relay, &Phone);
const SCENES: &[(&str, Scene)] = &[("home", home), ("connect4", connect4), ("worm", worm)];

fn main() {
    fs::create_dir_all(in_repository("target/screens")).unwrap();
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    for &(name, scene) in SCENES {
        if wanted.is_empty() || wanted.iter().any(|each| each == name) {
            scene(&Relay::start(), &Phone::blank());
        }
    }
}

fn shoot(phone: &Phone, name: &str) {
    for (size, width, height, scheme) in SIZES.into_iter().chain([("phone", 390, 844, "light")]) {
        phone.resize(width, height);
        phone.devtools(
            "Emulation.setEmulatedMedia",
            json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
        );
        thread::sleep(Duration::from_millis(300));
        phone.screenshot(&in_repository(&format!("target/screens/{name}-{size}.png")));
    }
}

/// Keeps the last shot of this name for the README.
fn publish(name: &str) {
    fs::create_dir_all(in_repository("docs/img")).unwrap();
    let shot = in_repository(&format!("target/screens/{name}-phone.png"));
    fs::copy(shot, in_repository(&format!("docs/img/{name}.png"))).unwrap();
}

fn home(relay: &Relay, phone: &Phone) {
    phone.open(&relay.url());
    phone.shows("Play a friend");
    shoot(phone, "home");
    publish("home");
    phone.open(&(relay.url() + "?room=ZZZZZZ"));
    phone.shows("Nobody on the line");
    shoot(phone, "refused");
}

fn connect4(relay: &Relay, phone: &Phone) {
    let proxy = TcpProxy::to(relay.http);
    phone.open(&(proxy.url() + "?new=connect4"));
    let link = phone.value("Invite link");
    shoot(phone, "waiting");
    publish("waiting");

    let friend = Terminal::start(relay.udp, &["--room", &link[link.len() - 6..], "--name", "Bo"]);
    friend.send("4\n5\n3\n6\n6\n/say Good luck!\n7");
    "43556".chars().for_each(|column| phone.drop_in(column));
    phone.says("Your turn");
    shoot(phone, "connect4");
    publish("connect4");
    for (button, name) in [("Chat", "chat"), ("People", "people"), ("Resign", "resign")] {
        phone.tap(button);
        shoot(phone, name);
        phone.tap("Close");
    }
    proxy.set(Flow::Cut);
    phone.says("Calling again");
    shoot(phone, "offline");
    proxy.set(Flow::Open);
    "12".chars().for_each(|column| phone.drop_in(column));
    phone.says("You won");
    shoot(phone, "won");
}

fn worm(relay: &Relay, phone: &Phone) {
    phone.open(&(relay.url() + "?new=worm"));
    (0..6).for_each(|_| phone.tap("Add computer"));
    shoot(phone, "worm-lobby");
    phone.tap("Start");
    phone.says("This is you");
    thread::sleep(Duration::from_millis(500));
    phone.screenshot(&in_repository("target/screens/worm-countdown-phone.png"));
    thread::sleep(Duration::from_secs(8));
    shoot(phone, "worm");
    publish("worm");
    phone.tap("Direction pad");
    shoot(phone, "worm-pad");

    phone.open(&(relay.url() + "?local=worm"));
    phone.tap("Pause");
    shoot(phone, "worm-paused");
    phone.tap("Paused");
    phone.says("Game over");
    shoot(phone, "worm-over");
}
