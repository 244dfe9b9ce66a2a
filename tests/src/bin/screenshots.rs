//! Draws every screen at each size into `target/screens`. With arguments, only those scenes.

use std::time::Duration;
use std::{fs, thread};

use serde_json::json;
use stringphone_tests::{Flow, Phone, Relay, TcpProxy, Terminal, becomes, in_repository};

const SIZES: [(&str, u32, u32, &str); 4] = [
    ("small", 320, 568, "light"),
    ("sideways", 844, 390, "dark"),
    ("desktop", 1280, 800, "light"),
    ("dark", 390, 844, "dark"),
];

type Scene = fn(&Relay, &Phone);
const SCENES: &[(&str, Scene)] = &[
    ("home", home),
    ("connect4", connect4),
    ("worm", worm),
    ("chess", chess),
    ("others", others),
    ("lab", lab),
];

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
    phone.shows("Got a code");
    shoot(phone, "home");
    publish("home");
    phone.tap("Liar");
    shoot(phone, "ways");
    phone.open(&(relay.url() + "?room=ZZZZZZ"));
    phone.shows("Nobody on the line");
    shoot(phone, "refused");
}

fn connect4(relay: &Relay, phone: &Phone) {
    let proxy = TcpProxy::to(relay.http);
    phone.open(&(proxy.url() + "?new=connect4"));
    let link = phone.value("Invite link");
    shoot(phone, "waiting");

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

fn chess(relay: &Relay, phone: &Phone) {
    phone.open(&(relay.url() + "?new=chess"));
    let link = phone.value("Invite link");
    phone.choose("Game and clock", "5+3");
    shoot(phone, "set-up");
    phone.tap("Done");
    let friend = Terminal::start(relay.udp, &["--room", &link[link.len() - 6..], "--name", "Bo"]);
    friend.send("e7e5\nb8c6\ng8f6");
    for (ply, squares) in [(2, "e2 e4"), (4, "f1 c4"), (6, "d1 h5")] {
        phone.take_turn(squares);
        becomes(|| phone.last_move().starts_with(&format!("Move {ply}")), true);
    }
    phone.tap("h5");
    shoot(phone, "chess");
    publish("chess");
    friend.send("/draw");
    shoot(phone, "offer");
    phone.tap("f7");
    shoot(phone, "mate");
    phone.tap("Replay");
    phone.tap("Next move");
    shoot(phone, "replay");
    phone.tap("Share");
    shoot(phone, "share");
}

fn others(relay: &Relay, phone: &Phone) {
    for (game, moves) in [("tictactoe", "a1 b1 b2 c1 c3"), ("othello", "d3 c3 b3 b2 f5 a3 a1 c1")] {
        phone.open(&format!("{}?local={game}", relay.url()));
        moves.split(' ').for_each(|square| phone.take_turn(square));
        shoot(phone, game);
    }
    phone.open(&(relay.url() + "?local=liars-dice&seats=6"));
    for call in ["threes More Bid", "fives Bid", "More More Bid", "Liar"] {
        phone.tap("It is my turn");
        if call == "Liar" {
            shoot(phone, "dice");
        }
        phone.take_turn(call);
    }
    phone.tap("It is my turn");
    shoot(phone, "dice-reveal");
}

fn lab(relay: &Relay, phone: &Phone) {
    phone.open(&(relay.url() + "?lab"));
    phone.fill("Ana says", "Hello, Bo");
    phone.tap("Send as Ana");
    (0..9).for_each(|_| phone.tap("Step"));
    shoot(phone, "lab-page");

    phone.open(&(relay.url() + "?host=connect4"));
    let link = phone.value("Invite link");
    shoot(phone, "hosting");
    let friend = Terminal::start(relay.udp, &["--room", &link[link.len() - 6..], "--name", "Bo"]);
    friend.send("4\n5\n3\n6");
    phone.open_lab();
    phone.tap("Awful");
    shoot(phone, "lab-conditions");
    phone.tap("Plots");
    "4355".chars().for_each(|column| phone.drop_in(column));
    shoot(phone, "lab-plots");
    phone.tap("Datagrams");
    shoot(phone, "lab");
    fs::copy(in_repository("target/screens/lab-desktop.png"), in_repository("docs/img/lab.png"))
        .unwrap();
    phone.choose("Freeze", "data");
    shoot(phone, "lab-layers");
}
