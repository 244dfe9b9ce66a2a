//! Web games with real clients of their standard, with long logs, and on other stores and engines.

use std::fs::read_to_string;

use rustix::process::Signal;
use serde_json::json;
use stringphone_tests::web_game::{RECORDER, WebGames};
use stringphone_tests::{Phone, Redis, Relay, becomes, free_port, in_repository};

#[test]
fn the_standards_own_libraries_work_in_chromium_and_webkit() {
    let package =
        |file| read_to_string(in_repository("tests/node_modules/@webxdc").join(file)).unwrap();
    let page = "<!doctype html><script src='webxdc.js'></script><script type='module'>
        import './highscores.js';
        import { RealTime } from './realtime.js';
        window.payloads = [];
        window.realtime = new RealTime({onPayload: (_, payload) => payloads.push(payload.length)});
        realtime.setState({name: webxdc.selfName});
        realtime.connect();
        window.ready = highscores.init();
    </script>";
    let games = WebGames::of(&[
        ("arcade/index.html", page),
        ("arcade/realtime.js", &package("realtime/dist/realtime.js")),
        ("arcade/highscores.js", &package("highscores/src/highscores.js")),
    ]);
    let relay = Relay::with(&games.flags());
    let (ana, bo) = (Phone::at(&(relay.url() + "?new=arcade")), Phone::webkit());
    bo.open(&format!("{}?room={}", relay.url(), ana.room()));
    for (phone, score) in [(&ana, 30), (&bo, 50)] {
        phone.game_eval(&format!("ready.then(() => highscores.setScore({score}))"));
    }
    for phone in [&ana, &bo] {
        becomes(
            || {
                phone.game_eval("[realtime.getPeers().length, highscores.getHighScores().map(each => each.score)]")
            },
            json!([1, [50, 30]]),
        );
    }
    ana.says("50");
    becomes(|| relay.metric("channels") > 0, true);
    ana.game_eval("realtime.sendPayload('x'.repeat(200000))");
    becomes(|| bo.game_eval("payloads"), json!([200_000]));
}

#[test]
fn a_long_log_reopens_whole_from_each_store() {
    let (games, redis) = (WebGames::of(&[("long/index.html", RECORDER)]), Redis::start());
    let file = games.0.path().join("rooms.sqlite");
    for store in [file.to_str().unwrap(), &redis.url] {
        let web = format!("127.0.0.1:{}", free_port());
        let flags = [&games.flags()[..], &["--store", store, "--web-http", &web]].concat();
        let mut relay = Relay::with(&flags);
        let phone = Phone::at(&(relay.url() + "?new=long"));
        phone.game_eval("(() => { for (let count = 0; count < 20000; count++) webxdc.sendUpdate({payload: count}) })()");
        becomes(|| phone.game_eval("heard.length"), 20_000);
        relay.restart(Signal::KILL, &flags);
        phone.go("refresh");
        assert_eq!(
            phone.game_eval(
                "caughtUp.then(() => [heard.length, heard.every((count, index) => count == index)])"
            ),
            json!([20_000, true])
        );
    }
}

#[test]
fn a_player_who_cannot_reach_the_games_origin_is_told_what_to_ask() {
    let games = WebGames::of(&[("far/index.html", RECORDER)]);
    let nowhere = format!("http://127.0.0.1:{}", free_port());
    let relay = Relay::with(&[&games.flags()[..], &["--web-url", &nowhere]].concat());
    let phone = Phone::at(&(relay.url() + "?new=far"));
    phone.shows(&format!("It comes from {nowhere}. Ask this site's host"));
    phone.leave_screenshot("web-unreachable");
    phone.choose("End the match", "Yes, end it");
    phone.says("The end");
}
