//! A party's work is kept, and a round waits for its players.

use stringphone_tests::{Phone, Relay, Terminal, becomes};

#[test]
fn a_drawing_survives_a_resting_thumb_a_change_of_mind_a_reload_and_the_next_match() {
    let relay = Relay::start();
    let ana = Phone::at(&(relay.url() + "?new=telephone"));
    let friends = ["Bo", "Cy"].map(|name| Terminal::join(relay.udp, &ana.room(), name));
    let all_send = |text| friends.iter().for_each(|friend| friend.send(text));
    ana.choose("Game and", "Off");
    ana.choose("Done", "Start");
    ana.fill("Your phrase", "A cat");
    ana.choose("Done", "Take back");
    ana.fill("Your phrase", "A cat in a hat");
    ana.tap("Done");
    all_send("A boat");

    ana.shows("A boat");
    ana.settle();
    let ((x, y), thumb) = (ana.place_of_first(".drawing"), (0, (3, 420)));
    ana.touch("Start", &[thumb]);
    ana.touch("Start", &[thumb, (1, (x, y))]);
    ana.touch("Move", &[thumb, (1, (x + 60, y + 40))]);
    ana.touch("End", &[]);
    becomes(|| ana.count(".drawing path") > 0, true);
    let one_stroke = ana.count(".drawing path");
    ana.draw(&Vec::from_iter((0..200).map(|step| (x - 100 + step, y - 80 + step % 2 * 30))));
    ana.tap("Undo");
    becomes(|| ana.count(".drawing path"), one_stroke);
    ana.tap("Done");
    all_send("-\n-");
    ana.says("Your turn");
    becomes(|| ana.has("Pass it on") || ana.has("Your phrase"), true);
    ana.tap("Pass it on");

    ana.tap("Begin the reveal");
    while !ana.status().contains("The end") {
        let before = ana.last_move();
        ana.eval("document.querySelector('.controls .primary')?.click()");
        becomes(|| ana.last_move() != before || ana.status().contains("The end"), true);
    }
    let finds_the_cat = || {
        for _ in 0..3 {
            becomes(|| ana.has("Save this chain"), true);
            if ana.text_of("document.body.innerText").contains("A cat in a hat") {
                return ana.leave_screenshot("telephone-kept");
            }
            ana.tap("Previous chain");
            ana.settle();
        }
        panic!("Ana's chain is gone");
    };
    ana.go("refresh");
    finds_the_cat();
    ana.tap("Rematch");
    ana.shows("Write something");
    ana.choose("People", "Past matches");
    ana.tap("Replay match 1");
    finds_the_cat();
}

#[test]
fn air_hockey_waits_for_a_player_who_is_looking_elsewhere() {
    let relay = Relay::start();
    let ana = Phone::at(&(relay.url() + "?new=air-hockey"));
    let link = ana.value("Invite link");
    let game = ana.new_tab();
    let bo = Phone::at(&link);
    bo.says("Waiting for");
    bo.leave_screenshot("hockey-waiting");
    ana.turn_to(&game);
    becomes(|| bo.count(".curtain"), 0);
    ana.new_tab();
    bo.says("They are not looking");
    bo.leave_screenshot("hockey-paused");
    ana.turn_to(&game);
    becomes(|| bo.count(".curtain b"), 1);
    becomes(|| bo.count(".curtain"), 0);
}

#[test]
fn an_old_tv_is_told_at_once_what_to_do() {
    let (relay, tv) = (Relay::start(), Phone::blank());
    tv.prepare_pages("CSS.supports = () => false");
    tv.open(&(relay.url() + "?tv"));
    tv.says("Connect a laptop to this TV");
}
