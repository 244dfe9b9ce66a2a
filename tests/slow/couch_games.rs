//! The example couch game, which knows nothing of Stringphone.

use std::process::Command;

use stringphone_tests::{Phone, Relay, becomes, in_repository};

#[test]
fn bumpers_is_built_and_played_from_phones_to_a_result() {
    let folder = in_repository("examples/bumpers");
    assert!(Command::new(folder.join("build.sh")).status().unwrap().success());
    let relay = Relay::with(&["--web-games", folder.join("dist").to_str().unwrap()]);
    let ana = Phone::at(&(relay.url() + "?new=bumpers"));
    let [screen, bo] =
        ["tv", "room"].map(|kind| Phone::at(&format!("{}?{kind}={}", relay.url(), ana.room())));
    screen.resize(1280, 720);
    screen.game_eval("(said = [], console.info = (line) => said.push(line), 0)");
    becomes(|| screen.game_eval("glcanvas.onkeydown != null"), true);
    [&ana, &bo].iter().for_each(|phone| phone.tap("Dash"));

    // Red rolls off the ice in every round.
    ana.touch("Start", &[(0, ana.place_of("left"))]);
    becomes(|| screen.game_eval("said.length >= 3"), true);
    screen.leave_screenshot("bumpers");
    ana.leave_screenshot("bumpers-phone");
    becomes(|| screen.game_eval("said.includes('Blue wins')"), true);
}
