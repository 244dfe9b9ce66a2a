//! Couch games on a shared screen, with phones as their controllers.

use serde_json::json;
use stringphone_tests::web_game::{KEY_RECORDER, WebGames};
use stringphone_tests::{Flow, Phone, Relay, TcpProxy, becomes};

const MANIFEST: &str = "
[[stringphone.controller]]
Up = 'w'
left = 'keya'
right = 'D'
a = { key = 'space', label = 'Jump' }

[[stringphone.controller]]
up = 'Arrow Up'
start = '2'
";

#[track_caller]
fn hears(screen: &Phone, keys: &str) {
    becomes(|| screen.game_eval("keys.join(' ')"), keys);
    screen.game_eval("keys.length = 0");
}

#[test]
fn fingers_become_keys_and_none_sticks() {
    let games =
        WebGames::of(&[("keys/index.html", KEY_RECORDER), ("keys/manifest.toml", MANIFEST)]);
    let relay = Relay::with(&games.flags());
    let proxy = TcpProxy::to(relay.http);
    let ana = Phone::blank();
    ana.prepare_pages("delete window.RTCPeerConnection");
    ana.open(&(proxy.url() + "?new=keys"));
    ana.shows("This game needs a shared screen");
    let screen = Phone::at(&format!("{}?room={}", relay.url(), ana.room()));
    screen.tap("Use this device as the screen");
    screen.game_eval("keys");
    screen.resize(1280, 720);
    let [up, left, right, jump] = ["up", "left", "right", "Jump"].map(|name| ana.place_of(name));
    assert!(!ana.has("down") && !ana.has("start"));
    becomes(
        || {
            screen.eval(
                "Math.round(new DOMMatrix(document.querySelector('iframe')?.style.transform).a)",
            )
        },
        3,
    );
    screen.game_eval("keys");

    ana.touch("Start", &[(0, left)]);
    ana.touch("Move", &[(0, (left.0 + 2, left.1 - 1))]);
    ana.touch("End", &[]);
    hears(&screen, "+KeyA -KeyA");

    ana.touch("Start", &[(0, right)]);
    hears(&screen, "+KeyD");
    ana.touch("Move", &[(0, (right.0, up.1))]);
    hears(&screen, "+KeyW");
    ana.touch("Move", &[(0, up)]);
    hears(&screen, "-KeyD");
    ana.touch("Start", &[(0, up), (1, jump)]);
    ana.touch("Move", &[(0, up), (1, (jump.0, jump.1 - 200))]);
    ana.touch("End", &[(1, (jump.0, jump.1 - 200))]);
    hears(&screen, "+Space -Space");
    ana.touch("End", &[]);
    hears(&screen, "-KeyW");

    ana.press("     ");
    hears(&screen, ["+Space -Space"; 5].join(" ").as_str());
    assert_eq!(screen.game_eval("polled[32]"), 6);
    screen.press("x");
    hears(&screen, "+KeyX -KeyX");

    ana.touch("Start", &[(0, up)]);
    hears(&screen, "+KeyW");
    ana.eval("dispatchEvent(new Event('blur'))");
    hears(&screen, "-KeyW");
    ana.touch("End", &[]);

    ana.tap("Touchpad");
    ana.swipe((100, 400), (130, 400));
    ana.touch("Start", &[(0, (200, 400))]);
    ana.touch("End", &[]);
    becomes(|| screen.game_eval("clicks"), 1);
    ana.choose("Restart the game", "Yes, restart");
    becomes(|| screen.game_eval("clicks"), 0);

    let name = ana.text_of("document.querySelector('.controller bdi').innerText");
    ana.choose("Swap controllers", &format!("Controller 2 for {name}"));
    ana.go("refresh");
    ana.tap("start");
    hears(&screen, "+Digit2 -Digit2");
    screen.shows(&format!("2\n{name}"));
    ana.touch("Start", &[(0, ana.place_of("up"))]);
    hears(&screen, "+ArrowUp");
    proxy.set(Flow::Stalled);
    hears(&screen, "-ArrowUp");

    screen.new_tab();
    screen.open(&format!("{}?tv={}", relay.url(), ana.room()));
    screen.shows("Another screen has the game");
}

#[test]
fn phones_can_be_standard_gamepads() {
    let page = "<!doctype html><p>Pads</p><script>connected = []; addEventListener('gamepadconnected', (event) => connected.push(event.gamepad.index))</script>";
    let games = WebGames::of(&[
        ("pads/index.html", page),
        ("pads/manifest.toml", "[stringphone]\ngamepads = 2"),
    ]);
    let relay = Relay::with(&games.flags());
    let ana = Phone::at(&(relay.url() + "?new=pads"));
    let screen = Phone::at(&format!("{}?tv={}", relay.url(), ana.room()));
    let fingers = [(0, ana.place_of("left")), (1, ana.place_of("b"))];
    screen.game_eval("connected");
    ana.touch("Start", &fingers);
    let read = "navigator.getGamepads().map((pad) => pad && [pad.axes, pad.buttons.flatMap((button, index) => button.pressed ? [index] : []), connected])";
    becomes(|| screen.game_eval(read), json!([[[-1, 0, 0, 0], [1, 14], [0]], null]));
    becomes(|| relay.metric("channels"), 2);
}

#[test]
fn a_mistake_in_a_controller_is_named_with_its_line_and_the_likely_spelling() {
    let mistakes = [
        ("rihgt = 'd'", r#"line 3: "rihgt" is not known. Did you mean "right"?"#),
        ("left = 'ArowLeft'", r#"line 3: "ArowLeft" is not known. Did you mean "ArrowLeft"?"#),
        (
            "a = { key = 'x', lable = 'Fire' }",
            r#"line 3: "lable" is not known. Did you mean "label"?"#,
        ),
        ("a = 32", "line 3: name a key in quotes"),
    ];
    let games = WebGames::of(&[("good/index.html", "")]);
    for (index, (line, _)) in mistakes.iter().enumerate() {
        games.write(
            &format!("bad{index}/manifest.toml"),
            format!("[[stringphone.controller]]\r\nup = 'w'\r\n{line}"),
        );
    }
    let relay = Relay::with(&games.flags());
    for (index, (_, message)) in mistakes.iter().enumerate() {
        assert!(relay.process.prints(&format!("/bad{index}: ")).contains(message), "{message}");
    }
}
