//! A walk through every screen and state, for the screenshots and the accessibility test.

use crate::{Flow, Phone, Relay, TcpProxy, Terminal, becomes};

/// Name, width, height and colour scheme. A scene goes on at the last.
pub const SIZES: [(&str, u32, u32, &str); 5] = [
    ("small", 320, 568, "light"),
    ("sideways", 844, 390, "dark"),
    ("desktop", 1280, 800, "light"),
    ("dark", 390, 844, "dark"),
    ("phone", 390, 844, "light"),
];

/// Called at each stop, with its name.
type Look<'a> = &'a dyn Fn(&str);
type Scene = fn(&Relay, &Phone, Look);

pub const SCENES: [(&str, Scene); 11] = [
    ("home", home),
    ("connect4", connect4),
    ("company", company),
    ("worm", worm),
    ("chess", chess),
    ("others", others),
    ("hockey", hockey),
    ("telephone", telephone),
    ("tv", tv),
    ("review", review),
    ("lab", lab),
];

pub fn relay() -> Relay {
    Relay::with(&["--grace", "15s"])
}

fn home(relay: &Relay, phone: &Phone, look: Look) {
    phone.open(&relay.url());
    phone.shows("Got a code");
    look("home");
    phone.tap("Liar");
    look("ways");
    phone.open(&(relay.url() + "?room=ZZZZZZ"));
    phone.shows("Nobody on the line");
    look("refused");
}

fn connect4(relay: &Relay, phone: &Phone, look: Look) {
    let proxy = TcpProxy::to(relay.http);
    phone.open(&(proxy.url() + "?new=connect4"));
    let link = phone.value("Invite link");
    look("waiting");

    let friend = Terminal::start(relay.udp, &["--room", &link[link.len() - 6..], "--name", "Bo"]);
    friend.send("4\n5\n3\n6\n6\n/say Good luck!\n7");
    "43556".chars().for_each(|column| phone.drop_in(column));
    phone.says("Your turn");
    look("connect4");
    for (button, name) in [("Chat", "chat"), ("People", "people"), ("Resign", "resign")] {
        phone.tap(button);
        look(name);
        phone.tap("Close");
    }
    proxy.set(Flow::Cut);
    phone.says("Calling again");
    look("offline");
    proxy.set(Flow::Open);
    "12".chars().for_each(|column| phone.drop_in(column));
    phone.says("You won");
    look("won");
}

fn company(relay: &Relay, phone: &Phone, look: Look) {
    let [ana, mut bo] = Terminal::pair(relay.udp);
    ana.send("4\n3");
    bo.send("4");
    phone.open(&format!("{}?room={}", relay.url(), ana.text("room")));
    phone.says("Waiting for Bo");
    look("watching");
    phone.tap("Play next");
    phone.shows("You are in line");
    bo.send("/resign");
    phone.says("Ana won");
    look("next");
    ana.send("/rematch");
    phone.drop_in('4');
    ana.send("4");
    phone.says("Your turn");
    phone.drop_in('3');
    bo.process.finish();
    drop(ana);
    phone.says("is away");
    look("away");
    phone.shows("Claim the win");
    look("claim");
    phone.open(&relay.url());
    phone.shows("Carry on");
    look("carry-on");
}

fn worm(relay: &Relay, phone: &Phone, look: Look) {
    phone.open(&(relay.url() + "?new=worm"));
    (0..6).for_each(|_| phone.tap("Add computer"));
    look("worm-lobby");
    phone.choose("Game and", "Off");
    phone.tap("Done");
    phone.tap("Start");
    phone.says("This is you");
    // Five seconds into the round, the worms have spread out, unless ours has run into one and ended it.
    becomes(
        || phone.eval("/(8[0-5]|[1-7]\\d) s left|Rematch/.test(document.body.innerText)"),
        true,
    );
    look("worm");

    phone.open(&(relay.url() + "?local=worm"));
    phone.choose("Direction pad", "Pause");
    look("worm-paused");
    phone.tap("Paused");
    phone.says("Game over");
    look("worm-over");
}

fn chess(relay: &Relay, phone: &Phone, look: Look) {
    phone.open(&(relay.url() + "?new=chess"));
    let link = phone.value("Invite link");
    phone.choose("Game and clock", "5+3");
    look("set-up");
    phone.tap("Done");
    let friend = Terminal::start(relay.udp, &["--room", &link[link.len() - 6..], "--name", "Bo"]);
    friend.send("e7e5\nb8c6\ng8f6");
    for (ply, squares) in [(2, "e2 e4"), (4, "f1 c4"), (6, "d1 h5")] {
        phone.take_turn(squares);
        becomes(|| phone.last_move().starts_with(&format!("Move {ply}")), true);
    }
    phone.tap("h5");
    look("chess");
    friend.send("/draw");
    look("offer");
    phone.tap("f7");
    look("mate");
    phone.tap("Replay");
    phone.tap("Next move");
    look("replay");
    phone.tap("Share");
    look("share");
}

fn others(relay: &Relay, phone: &Phone, look: Look) {
    for (game, moves) in [("tictactoe", "a1 b1 b2 c1 c3"), ("othello", "d3 c3 b3 b2 f5 a3 a1 c1")] {
        phone.open(&format!("{}?local={game}", relay.url()));
        moves.split(' ').for_each(|square| phone.take_turn(square));
        look(game);
    }
    phone.open(&(relay.url() + "?local=liars-dice&seats=6"));
    for call in ["threes More Bid", "fives Bid", "More More Bid", "Liar"] {
        phone.tap("It is my turn");
        if call == "Liar" {
            look("dice");
        }
        phone.take_turn(call);
    }
    phone.tap("It is my turn");
    look("dice-reveal");
}

fn hockey(relay: &Relay, phone: &Phone, look: Look) {
    phone.open(&(relay.url() + "?local=air-hockey&computer=easy"));
    phone.says("This is you");
    phone.swipe((195, 680), (220, 520));
    look("hockey");
}

fn telephone(relay: &Relay, phone: &Phone, look: Look) {
    phone.open(&(relay.url() + "?new=telephone"));
    let friends = ["Bo", "Cy"].map(|name| Terminal::join(relay.udp, &phone.room(), name));
    phone.choose("Game and", "Off");
    phone.choose("Done", "Start");
    friends.iter().for_each(|friend| friend.send("A boat at sunset\n-"));
    phone.fill("Your phrase", "A cat in a hat");
    look("telephone-write");
    phone.tap("Done");
    phone.shows("A boat at sunset");
    let (x, y) = phone.place_of_first(".drawing");
    for (colour, points) in BOAT {
        phone.tap(colour);
        phone.draw(&points.iter().map(|(across, down)| (x + across, y + down)).collect::<Vec<_>>());
    }
    look("telephone");
    phone.tap("Done");
    friends.iter().for_each(|friend| friend.send("-"));
    phone.choose("Pass it on", "Begin the reveal");
    for _ in 0..6 {
        let before = phone.last_move();
        phone.eval("document.querySelector('.controls .primary').click()");
        becomes(|| phone.last_move() != before, true);
        if phone.count(".reveal .drawing path") > 0 {
            break;
        }
    }
    look("telephone-reveal");
}

/// Each stroke has its colour, and its points from the middle of the drawing.
const BOAT: [(&str, &[(i32, i32)]); 5] = [
    ("Black", &[(-100, 40), (90, 40), (55, 85), (-65, 85), (-100, 40)]),
    ("Red", &[(-5, 40), (-5, -115), (70, 15), (-5, 15)]),
    ("Red", &[(-18, -85), (-75, 15), (-18, 15)]),
    (
        "Blue",
        &[
            (-150, 110),
            (-110, 95),
            (-70, 115),
            (-25, 97),
            (20, 117),
            (65, 97),
            (105, 115),
            (150, 97),
        ],
    ),
    (
        "Yellow",
        &[
            (110, -130),
            (132, -120),
            (140, -100),
            (132, -80),
            (110, -70),
            (88, -80),
            (80, -100),
            (88, -120),
            (110, -130),
        ],
    ),
];

/// Here the phone is the room's shared screen.
fn tv(relay: &Relay, phone: &Phone, look: Look) {
    let ana = Terminal::start(relay.udp, &["--new", "connect4", "--name", "Ana"]);
    let room = ana.text("room");
    phone.open(&format!("{}?tv={room}", relay.url()));
    phone.shows("Ana");
    look("tv-lobby");
    let [bo, _cy] = ["Bo", "Cy"].map(|name| Terminal::join(relay.udp, &room, name));
    ana.send("4\n3\n5\n5\n6\n3");
    bo.send("4\n5\n3\n6\n2\n4");
    becomes(|| ana.moves().split(' ').count(), 12);
    look("tv");
    bo.send("/resign");
    phone.says("Ana won");
    look("tv-result");
}

fn review(relay: &Relay, phone: &Phone, look: Look) {
    phone.open(&(relay.url() + "?open"));
    phone.fill("The record", "4 4 4 4 3 5 5 3 3 5 2 1 5 3 2 2 7 2");
    phone.shows("18 moves");
    look("import");
    phone.choose("Replay", "Review");
    phone.shows("Show it");
    look("review");
}

fn lab(relay: &Relay, phone: &Phone, look: Look) {
    phone.open(&(relay.url() + "?lab"));
    phone.fill("Ana says", "Hello, Bo");
    phone.tap("Send as Ana");
    phone.tap("Step");
    while phone.count(".parcel.data") == 0 {
        phone.tap("Step");
    }
    phone.tap("Step");
    look("lab-page");

    phone.open(&(relay.url() + "?host=connect4"));
    let link = phone.value("Invite link");
    look("hosting");
    let friend = Terminal::start(relay.udp, &["--room", &link[link.len() - 6..], "--name", "Bo"]);
    friend.send("4\n5\n3\n6");
    phone.says("Your turn");
    phone.open_lab();
    phone.tap("Awful");
    look("lab-conditions");
    phone.tap("Plots");
    "4355".chars().for_each(|column| phone.drop_in(column));
    phone.says("Your turn");
    look("lab-plots");
    phone.tap("Datagrams");
    look("lab");
    phone.tap("Freeze");
    phone.eval("[...document.querySelectorAll('.trip')].findLast(trip => trip.innerText.includes('moved')).click()");
    look("lab-layers");
}
