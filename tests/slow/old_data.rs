//! What each release stored opens whole. `tests/data/README.md` says how it was written.

use std::fs;

use serde::Deserialize;
use serde_json::{Value, json};
use stringphone_tests::old_store::{self, FORMATS, Member, fixture};
use stringphone_tests::{PATIENCE, Phone, Relay, becomes};
use tempfile::TempDir;

fn copy_of_the_store(format: u32) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rooms.sqlite").to_str().unwrap().to_string();
    fs::copy(fixture(format, "sqlite.sqlite"), &path).unwrap();
    (folder, path)
}

#[test]
fn a_store_with_every_kind_of_room_opens_whole_and_play_goes_on() {
    for format in FORMATS {
        let (_folder, store) = copy_of_the_store(format);
        old_store::check(&store, format, "sqlite.jsonl");
    }
}

#[test]
fn a_browsers_games_name_and_seats_open_whole_and_play_goes_on() {
    FORMATS.into_iter().for_each(check_browser);
}

fn check_browser(format: u32) {
    let (_folder, store) = copy_of_the_store(format);
    let relay = Relay::with(&old_store::flags(&store));
    let old: Value =
        serde_json::from_slice(&fs::read(fixture(format, "browser.json")).unwrap()).unwrap();
    let phone = Phone::at(&(relay.url() + "healthz"));
    for scope in ["localStorage", "sessionStorage"] {
        phone.eval(&format!("void Object.assign({scope}, {})", old["storage"][scope]));
    }
    // The second look is at whatever today's page has stored in its turn.
    let reopen = |query: &str| {
        for _ in 0..2 {
            phone.open(&(relay.url() + query));
            assert_same_game(phone.game(), old["pages"][query].clone(), query);
        }
    };
    let keeps = |ply: u32| {
        phone.go("refresh");
        becomes(
            || phone.last_move().split(':').next().map(String::from),
            Some(format!("Move {ply}")),
        );
    };

    reopen("?local=tictactoe");
    phone.take_turn("b1");
    keeps(5);

    reopen("?local=liars-dice&seats=3");
    phone.take_turn("Bid");
    keeps(4);

    reopen("?local=othello&computer=easy");
    phone.take_turn("d3");
    keeps(4);

    let code = old["hosted"]["code"].as_str().unwrap();
    let friend = Member::deserialize(&old["hosted"]["friend"]).unwrap();
    reopen(&format!("?room={code}"));
    friend.check(&relay, code, "the host's friend");
    let bo = friend.call(&relay, code);
    phone.drop_in('6');
    bo.send("7");
    bo.reaches("moves", json!(["4", "4", "5", "6", "7"]));
    keeps(5);

    // A new tab has only what the whole browser keeps.
    phone.new_tab();
    phone.open(&relay.url());
    phone.shows("with Böb");
    reopen(&format!("?room={}", old["on_the_relay"].as_str().unwrap()));
    phone.drop_in('1');
    phone.open(&(relay.url() + "?new=connect4"));
    phone.shows("Zoë");
}

/// A running clock goes on as soon as its page is open, so it is only nearly the same.
#[track_caller]
fn assert_same_game(mut seen: Value, mut wanted: Value, query: &str) {
    if let Some(side) = wanted["running"].as_array().unwrap().iter().position(|each| each == true) {
        let [seen, wanted] = [&mut seen, &mut wanted].map(|game| {
            let text = game["clocks"][side].take();
            let (minutes, seconds) = text.as_str().unwrap().split_once(':').unwrap();
            60 * minutes.parse::<u64>().unwrap() + seconds.parse::<u64>().unwrap()
        });
        let nearly = wanted - PATIENCE.as_secs()..=wanted + 1;
        assert!(nearly.contains(&seen), "{query}: {seen} s on the clock, not {wanted}");
    }
    assert_eq!(seen, wanted, "{query}");
}
