//! A shared screen, and Telephone.

use serde_json::json;
use stringphone_tests::{Phone, Relay, Terminal, becomes, eventually};

#[test]
fn a_screen_opens_a_room_and_shows_a_match_of_telephone_in_which_a_draft_outlasts_a_reload() {
    let relay = Relay::start();
    let tv = Phone::at(&relay.url());
    tv.resize(1280, 720);
    tv.tap("Use this screen");
    tv.says("The first to join");
    let room = eventually(|| {
        tv.url()
            .split_once("?tv=")
            .map(|(_, code)| code.to_string())
            .filter(|code| !code.is_empty())
            .ok_or("no room yet")
    });
    let ana = Phone::at(&format!("{}?room={room}", relay.url()));
    ana.says("Waiting for a friend");
    let friends = ["Bo", "Cy"].map(|name| Terminal::join(relay.udp, &room, name));
    tv.shows("Cy");
    ana.tap("Start");

    friends[0].send("A cat\n-\n-");
    friends[1].send("<b>猫</b>\n-\n-");
    ana.tap("Suggest");
    ana.tap("Done");
    ana.shows("<b>猫</b>");
    ana.swipe((100, 300), (250, 400));
    ana.tap("Red");
    becomes(|| ana.count("[aria-label=Red][aria-pressed=true]"), 1);
    ana.go("refresh");
    becomes(|| ana.count(".drawing g path"), 1);
    tv.go("refresh");
    tv.shows("Step 2 of 3");
    ana.tap("Done");
    ana.tap("Pass it on");

    ana.tap("Begin the reveal");
    tv.shows("wrote");
    for phrase in ["A cat", "<b>猫</b>"] {
        ana.tap("Go on");
        tv.shows(phrase);
    }
    ana.tap("Show the next");
    becomes(|| tv.count(".drawing path"), 1);
    ana.eval("HTMLAnchorElement.prototype.click = function () { window.saved = this.href }");
    ana.tap("Save this chain");
    assert!(ana.text_of("saved").starts_with("data:image/png"));
    ana.tap("Go on");
    tv.says("The end");

    ana.tap("React: heart");
    becomes(|| tv.count(".floating p"), 1);
    ana.choose("People", "Lock the room");
    friends[0].reaches("locked", json!(true));
    tv.shows("The room is locked");
}
