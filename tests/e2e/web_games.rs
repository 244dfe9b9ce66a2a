//! Web games in real browsers.

use std::fs::read_to_string;

use rustix::process::Signal;
use serde_json::json;
use stringphone_tests::web_game::{RECORDER, WebGames};
use stringphone_tests::{Flow, Phone, Relay, TcpProxy, becomes, in_repository};

/// Taps the first pit that can be sown, and says whether there was one.
const SOW: &str = "(pit => (pit?.click(), !!pit))(document.querySelector('.pit:enabled'))";

fn example(name: &str) -> String {
    in_repository("examples/web").join(name).to_str().unwrap().into()
}

#[test]
fn the_manual_shows_all_that_networking_pebbles_changed() {
    let lines = |game| {
        ["index.html", "style.css", "game.js"]
            .map(|file| read_to_string(format!("{}/{file}", example(game))).unwrap())
            .concat()
    };
    let (before, after) = (lines("standalone"), lines("pebbles"));
    let only_in = |one: &str, other: &str| -> Vec<String> {
        one.lines().filter(|line| other.lines().all(|each| each != *line)).map(Into::into).collect()
    };
    let manual = read_to_string(in_repository("docs/web-games.md")).unwrap();
    let diff = manual.split_once("```diff").unwrap().1.split_once("```").unwrap().0;
    let marked = |sign| diff.lines().filter_map(|line| line.strip_prefix(sign)).collect::<Vec<_>>();
    assert_eq!(only_in(&before, &after), marked('-'));
    assert_eq!(only_in(&after, &before), marked('+'));
    assert!(10 * marked('-').len() < before.lines().count());
}

#[test]
fn pebbles_ends_alike_on_one_device_and_on_two_phones_and_its_result_counts() {
    let relay = Relay::with(&["--web-games", &example("pebbles")]);
    let ana = Phone::at(&format!("file://{}/index.html", example("standalone")));
    while ana.eval(SOW) == true {}
    let score = ana.status().split_once(" wins").unwrap().1.to_string();

    ana.open(&relay.url());
    ana.choose("Pebbles", "Play a friend");
    let bo = Phone::at(&ana.value("Invite link"));
    ana.in_game(|| ana.tap("Pit 1"));
    bo.in_game(|| bo.says("to sow"));
    bo.leave_screenshot("pebbles");
    bo.go("refresh");
    ana.game_eval("window.isTheSamePage = true");
    let pits = "[...document.querySelectorAll('.pit')].map(pit => pit.dataset.count).join()";
    while !ana.status().contains("won") {
        becomes(|| ana.game_eval(pits) == bo.game_eval(pits), true);
        let before = ana.game_eval(pits);
        if [&ana, &bo].iter().any(|phone| phone.game_eval(SOW) == true) {
            becomes(|| ana.game_eval(pits) != before, true);
        }
    }
    bo.in_game(|| bo.says(&score));
    ana.leave_screenshot("pebbles-over");
    assert_eq!(ana.game_eval("window.isTheSamePage"), true);

    [&ana, &bo].iter().for_each(|phone| phone.tap("Rematch"));
    becomes(
        || bo.game_eval("[stringphone.seat, document.querySelectorAll('.pit:enabled').length]"),
        json!([0, 6]),
    );
}

#[test]
fn updates_come_once_and_in_order_through_a_lost_link_a_reload_and_a_restart() {
    let burst = "for (let count = 0; count < 10; count++) webxdc.sendUpdate({payload: count});";
    let page = RECORDER.replace("heard = [];", &format!("heard = []; const isNew = !localStorage.seen; localStorage.seen = 1; if (isNew) {burst}"));
    let games = WebGames::of(&[(
        "notes/index.html",
        &page.replace("</script>", &format!("if (isNew) {burst}</script>")),
    )]);
    let store = games.0.path().join("rooms.sqlite");
    let web = format!("127.0.0.1:{}", stringphone_tests::free_port());
    let flags =
        [&games.flags()[..], &["--store", store.to_str().unwrap(), "--web-http", &web]].concat();
    let mut relay = Relay::with(&flags);
    let proxy = TcpProxy::to(relay.http);
    let ana = Phone::at(&(proxy.url() + "?new=notes"));
    let mut expected: Vec<_> = (0..20).map(|count| json!(count % 10)).collect();
    becomes(|| ana.game_eval("heard"), json!(expected));

    let link = ana.url();
    proxy.set(Flow::Cut);
    ana.game_eval(
        "webxdc.sendUpdate({payload: 'offline', info: '<b>Ana</b> wrote', summary: '21 notes'})",
    );
    becomes(|| ana.eval("Object.keys(localStorage).some(key => key.includes('updates'))"), true);
    ana.open("about:blank");
    relay.restart(Signal::KILL, &flags);
    proxy.set(Flow::Open);
    ana.open(&link);
    expected.push(json!("offline"));
    becomes(|| ana.game_eval("caughtUp.then(() => heard)"), json!(expected));
    ana.says("<b>Ana</b> wrote");
    ana.says("21 notes");

    // A second player in the same browser, and a second room, start with storage of their own.
    ana.new_tab();
    ana.open(&link);
    ana.tap("Join as another");
    becomes(|| ana.game_eval("[heard.length, stringphone.players.length]"), json!([41, 2]));
    ana.open(&(proxy.url() + "?new=notes"));
    becomes(|| ana.game_eval("heard.length"), 20);

    games.write("notes/index.html", RECORDER);
    relay.restart(Signal::TERM, &flags);
    ana.says("The game has been changed");
    ana.tap("Play again");
    becomes(|| ana.game_eval("caughtUp.then(() => heard)"), json!([]));
}

#[test]
fn a_game_is_kept_from_the_room_and_from_other_sites() {
    let page = RECORDER.to_string()
        + "<a href='https://example.org/far'>Far away</a><script src='/from/root.js'></script><script>throw new Error('Oops')</script>";
    let games =
        WebGames::of(&[("nosy/index.html", &page), ("nosy/from/root.js", "fromRoot = true")]);
    let relay = Relay::with(&games.flags());
    let other_site = TcpProxy::to(relay.http);
    let phone = Phone::at(&(relay.url() + "?new=nosy"));
    let (room, away) = (phone.room(), other_site.url());
    let tries = format!("(async () => {{
        const works = async (act) => {{ try {{ return (await act(), true) }} catch {{ return false }} }};
        new Image().src = '{away}card.png';
        return [fromRoot, await works(() => parent.localStorage.length), await works(() => parent.location.href),
            await works(() => top.location = '{away}'), await works(() => fetch('{away}', {{mode: 'no-cors'}})),
            JSON.stringify([window.name, location, document.referrer, webxdc, stringphone.players]).includes('{room}')];
    }})()");
    assert_eq!(phone.game_eval(&tries), json!([true, false, false, false, false, false]));

    phone.in_game(|| phone.tap("Far away"));
    phone.shows("https://example.org/far");
    phone.leave_screenshot("web-link");
    phone.tap("Close");
    phone.game_eval(
        "parent.postMessage([JSON.stringify({type: 'link', url: 'javascript:alert(1)'})], '*')",
    );
    phone
        .game_eval("webxdc.sendToChat({text: 'I won', file: {name: 'score.txt', plainText: '9'}})");
    assert!(phone.value("The text") == "I won" && phone.has("Save the file"));
    phone.tap("Close");
    assert_eq!(phone.game_eval("(() => { try { webxdc.sendUpdate({payload: 'é'.repeat(64000)}) } catch { return 'refused' } })()"), "refused");
    phone.shows("over 128000 bytes");

    phone.game_eval(&format!("setTimeout(() => location = '{away}')"));
    phone.choose("End the match", "Yes, end it");
    phone.says("The end");
    assert_eq!(other_site.carried(), 0);

    phone.open(&(relay.url() + "?dev=nosy"));
    phone.game_eval("webxdc.sendUpdate({payload: 'hello'})");
    becomes(
        || {
            ["Oops (index.html:4)", r#"1. {"payload":"hello"}"#]
                .map(|line| phone.text_of("document.body.innerText").matches(line).count())
        },
        [3, 3],
    );
    phone.resize(1280, 900);
    phone.leave_screenshot("web-dev");
}
