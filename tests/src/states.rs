//! Each state of the page, reached quickly and afresh, with the longest names and the most players.

use crate::{Phone, Relay, Terminal, becomes};

/// It leads the phone to its state, and gives the terminals that must live while it is there.
pub type State = fn(&Relay, &Phone) -> Vec<Terminal>;

pub const STATES: [(&str, State); 31] = [
    ("home", home),
    ("refused", |relay, phone| alone(relay, phone, "?room=ZZZZZZ", "Nobody on the line")),
    ("lobby", |relay, phone| alone(relay, phone, "?new=connect4", "Room code")),
    ("hosting", |relay, phone| alone(relay, phone, "?host=chess", "Room code")),
    ("first-move", |relay, phone| seated(relay, phone, "chess", 1, "5+3", "Your turn")),
    ("slow-game", slow_game),
    ("offer", offer),
    ("claim", claim),
    ("over", over),
    ("proposed", proposed),
    ("watching", watching),
    ("friend", friend),
    ("door", door),
    ("knocking", knocking),
    ("dice-lobby", |relay, phone| seated(relay, phone, "liars-dice", 4, "", "Start when")),
    ("dice", dice),
    ("dice-shared", dice_shared),
    ("worm", |relay, phone| seated(relay, phone, "worm", 7, "", "This is you")),
    ("hockey", |relay, phone| seated(relay, phone, "air-hockey", 1, "", "This is you")),
    ("worm-over", worm_over),
    ("worm-paused", worm_paused),
    ("writing", |relay, phone| seated(relay, phone, "telephone", 11, "", "Your turn")),
    ("drawing", drawing),
    ("reveal", reveal),
    ("local", |relay, phone| alone(relay, phone, "?local=connect4", "Your turn")),
    ("local-over", local_over),
    ("replay", replay),
    ("review", review),
    ("import", import),
    ("lab-page", |relay, phone| alone(relay, phone, "?lab", "Send a line")),
    ("lab", lab),
];

pub fn relay() -> Relay {
    Relay::with(&["--grace", "30s", "--room-rate", "10000", "--max-per-address", "5000"])
}

/// A name of 32 wide letters with no space.
fn name(index: usize) -> String {
    format!("{}{index:x}", "W".repeat(31))
}

fn open(relay: &Relay, phone: &Phone, query: &str) {
    phone.open(&(relay.url() + "healthz"));
    phone.eval(&format!(
        "(localStorage.clear(), sessionStorage.clear(), localStorage['stringphone.1.name'] = '{}')",
        name(0)
    ));
    phone.open(&(relay.url() + query));
}

fn alone(relay: &Relay, phone: &Phone, query: &str, text: &str) -> Vec<Terminal> {
    open(relay, phone, query);
    phone.shows(text);
    Vec::new()
}

/// The phone opens a room, perhaps with a clock, and so many friends join it.
fn seated(
    relay: &Relay,
    phone: &Phone,
    game: &str,
    friends: usize,
    clock: &str,
    status: &str,
) -> Vec<Terminal> {
    open(relay, phone, &format!("?new={game}"));
    let room = phone.room();
    if !clock.is_empty() {
        phone.choose("Game and clock", clock);
        phone.tap("Done");
    }
    let friends =
        (1..=friends).map(|index| Terminal::join(relay.udp, &room, &name(index))).collect();
    if ["worm", "telephone", "liars-dice"].contains(&game) && status != "Start when" {
        phone.says("Every seat is taken");
        phone.tap("Start");
    }
    phone.says(status);
    friends
}

fn slow_game(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    let friends = seated(relay, phone, "chess", 1, "3 d", "Your turn");
    phone.take_turn("e2 e4");
    phone.shows("Send “Your move”");
    friends
}

fn home(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    let friends = seated(relay, phone, "connect4", 1, "", "Your turn");
    phone.open(&relay.url());
    phone.shows("Carry on");
    friends
}

fn offer(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    let friends = seated(relay, phone, "connect4", 1, "5+3", "Your turn");
    friends[0].send("4\n/say Good luck, and may the better of the two of us win this one!\n/draw");
    phone.drop_in('4');
    phone.says("offers a draw");
    friends
}

/// Its own relay has so short a grace that the others' states would not last.
fn claim(_: &Relay, phone: &Phone) -> Vec<Terminal> {
    thread_local!(static IMPATIENT: Relay = Relay::with(&["--grace", "200ms"]));
    IMPATIENT.with(|relay| {
        let mut friends = seated(relay, phone, "othello", 2, "", "Your turn");
        phone.take_turn("d3");
        friends[0].process.finish();
        phone.says("is still away");
        friends
    })
}

fn over(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    let friends = seated(relay, phone, "tictactoe", 2, "5+3", "Your turn");
    friends[1].send("/next");
    friends[0].send("a1\n/resign");
    phone.take_turn("b2");
    phone.says("resigned");
    friends
}

fn proposed(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    let opener = Terminal::start(relay.udp, &["--new", "connect4", "--name", &name(1)]);
    open(relay, phone, &format!("?room={}", opener.text("room")));
    opener.reaches("status", "playing");
    opener.send("/propose othello 15+10\n/rematch");
    phone.says("is ready");
    vec![opener]
}

fn watching(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    let ana = Terminal::start(relay.udp, &["--new", "chess", "--name", &name(1)]);
    let bo = Terminal::join(relay.udp, &ana.text("room"), &name(2));
    open(relay, phone, &format!("?room={}", ana.text("room")));
    phone.shows("You are watching");
    vec![ana, bo]
}

fn friend(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    alone(relay, phone, "?new=connect4", "Room code");
    phone.choose("Play the computer", "Easy");
    phone.says("Your turn");
    let friend = Terminal::join(relay.udp, &phone.room(), &name(1));
    phone.says("has arrived");
    vec![friend]
}

fn door(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    let mut friends = seated(relay, phone, "connect4", 2, "", "Your turn");
    let room = phone.room();
    friends.remove(0);
    phone.choose("People", "Remove");
    phone.tap("Yes, remove");
    becomes(|| friends[0].get("seat"), 1);
    friends.extend(
        [3, 4].map(|index| Terminal::start(relay.udp, &["--room", &room, "--name", &name(index)])),
    );
    friends[1..].iter().for_each(|newcomer| _ = newcomer.process.prints("to let you in"));
    phone.says("asks to come in");
    friends
}

fn knocking(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    let [ana, bo] = Terminal::pair(relay.udp);
    ana.send("/remove Bo");
    bo.get("error");
    alone(relay, phone, &format!("?room={}", ana.text("room")), "Knock, knock");
    vec![ana]
}

fn dice(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    let friends = seated(relay, phone, "liars-dice", 5, "15+10", "Your turn");
    for (friend, call) in friends.iter().zip(["1x2", "1x3", "1x4", "1x5", "1x6"]) {
        friend.send(call);
    }
    phone.take_turn("Bid");
    becomes(|| phone.last_move(), "Move 6: 1x6");
    friends
}

fn dice_shared(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    alone(relay, phone, "?local=liars-dice&seats=6", "Your turn");
    for call in ["Bid", "Liar"] {
        phone.tap("It is my turn");
        phone.take_turn(call);
    }
    phone.shows("lost a die");
    Vec::new()
}

fn drawing(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    let friends = seated(relay, phone, "telephone", 2, "", "Start when");
    phone.tap("Start");
    friends.iter().for_each(|friend| friend.send(&format!("{}\n-\n-", "Wide words ".repeat(9))));
    phone.choose("Suggest", "Done");
    phone.shows("Draw ");
    let (x, y) = phone.place_of("Black");
    phone.swipe((x + 60, y - 150), (x + 120, y - 100));
    friends
}

fn reveal(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    let friends = drawing(relay, phone);
    phone.tap(if phone.has("Done") { "Done" } else { "Pass it on" });
    phone.shows("Draw ");
    becomes(|| friends[0].get("view")["step"].clone(), 3);
    phone.choose("Pass it on", "Begin the reveal");
    phone.shows("wrote");
    friends
}

fn worm_over(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    let friends = seated(relay, phone, "worm", 7, "", "This is you");
    friends.iter().for_each(|friend| friend.send("left"));
    phone.press("←");
    phone.shows("Rematch");
    friends
}

fn worm_paused(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    alone(relay, phone, "?local=worm&computer=medium", "This is you");
    phone.choose("Direction pad", "Pause");
    phone.shows("Paused");
    Vec::new()
}

fn local_over(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    alone(relay, phone, "?local=connect4", "Your turn");
    phone.press("1212121");
    phone.says("won");
    Vec::new()
}

fn replay(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    let query = format!(
        "?replay=chess&v=1&p0={}&p1={}&end=time&moves=e2e4+e7e5+g1f3&won=0",
        name(0),
        name(1)
    );
    alone(relay, phone, &query, "Move 0");
    phone.choose("Next move", "Next move");
    Vec::new()
}

fn review(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    let query =
        format!("?replay=connect4&v=1&p0={}&p1={}&moves=1+2+1+2+1+2+7+2&won=1", name(0), name(1));
    alone(relay, phone, &query, "Move 0");
    phone.choose("Review", "Move 7");
    phone.shows("Show it");
    Vec::new()
}

fn import(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    alone(relay, phone, "?open", "Open a game record");
    phone.fill(
        "The record",
        &format!("[White \"{}\"]\n[Black \"{}\"]\n1. f3 e5 2. g4 Qh4#", name(0), name(1)),
    );
    phone.shows("2 moves");
    Vec::new()
}

fn lab(relay: &Relay, phone: &Phone) -> Vec<Terminal> {
    let friends = seated(relay, phone, "connect4", 1, "", "Your turn");
    phone.open_lab();
    phone.shows("Jitter");
    friends
}
