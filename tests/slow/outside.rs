//! Sites that are built outside this folder, against a git URL, as their authors build them.
//! It leaves its screenshots in `target/screens`.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use rustix::process::Signal;
use stringphone_tests::{Phone, Relay, ThinClient, becomes, free_port, in_repository};

const LAST_RELEASE: &str = "9ec3ef4";

fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

/// The sites share their builds, and inherit nothing from the cargo that runs this test.
fn dev(site: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(site.join("dev"));
    command
        .args(arguments)
        .env("CARGO_TARGET_DIR", in_repository("target/outside"))
        .env_remove("STRINGPHONE_WEB_DIR");
    command
}

fn replace(file: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(old), "{old} is not in {text}");
    fs::write(file, text.replace(old, new)).unwrap();
}

/// Commits the working tree to a repository of its own, and gives its URL.
fn publish(folder: &Path) -> String {
    let git = |arguments: &[&str]| {
        let identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"];
        succeed(
            Command::new("git")
                .args(identity)
                .arg("--git-dir")
                .arg(folder)
                .args(arguments)
                .current_dir(in_repository("")),
        );
    };
    git(&["init", "--bare"]);
    git(&["--work-tree", ".", "add", "."]);
    git(&["--work-tree", ".", "commit", "-m", "Stringphone"]);
    format!("file://{}", folder.display())
}

#[test]
fn sites_are_built_from_a_git_url_and_played_on_phones() {
    let folder = tempfile::tempdir().unwrap();
    let url = publish(&folder.path().join("stringphone.git"));
    a_new_site_passes_its_test_and_shows_an_edit(&folder.path().join("My Game"), &url);
    sea_battle_is_played_through_a_restart(&folder.path().join("sea-battle"), &url);
    tanks_is_checked_and_played_beside_a_tv(&folder.path().join("tanks"), &url);
    let released = unpack_last_release();
    for (game, preparation, first_move) in
        [("nim", &[][..], "Take"), ("sea-battle", &["Shuffle", "Ready"], "a1:")]
    {
        let site = released.path().join("examples").join(game);
        depend_on(&site, &url);
        let relay = Relay::run_after_build(&mut dev(&site, &["play"]));
        let phone = Phone::at(&format!("{}?new={game}", relay.url()));
        phone.choose("Play the computer", "Easy");
        preparation.iter().for_each(|control| phone.tap(control));
        phone.take_turn(first_move);
    }
}

#[test]
fn the_last_releases_thin_client_finishes_every_turn_game() {
    let released = unpack_last_release();
    ThinClient(released.path().join("clients/thin.py")).finishes_every_turn_game();
}

/// It needs a clone that has its history.
fn unpack_last_release() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let script =
        format!("set -o pipefail; git archive {LAST_RELEASE} examples clients | tar -x -C \"$0\"");
    succeed(
        Command::new("bash")
            .args(["-c", &script])
            .arg(folder.path())
            .current_dir(in_repository("")),
    );
    folder
}

/// Makes a copy of an example into a site that gets Stringphone from git.
fn depend_on(site: &Path, url: &str) {
    fs::copy(in_repository("Cargo.lock"), site.join("Cargo.lock")).unwrap();
    let manifest = site.join("Cargo.toml");
    let from_git = |text: String, part| {
        text.replace(&format!("path = \"../../{part}\""), &format!("git = \"{url}\""))
    };
    fs::write(
        &manifest,
        ["shared", "relay", "frontend"]
            .into_iter()
            .fold(fs::read_to_string(&manifest).unwrap(), from_git),
    )
    .unwrap();
}

fn tanks_is_checked_and_played_beside_a_tv(site: &Path, url: &str) {
    succeed(Command::new("cp").arg("-R").arg(in_repository("examples/tanks")).arg(site));
    depend_on(site, url);
    let (rules, own_sine) = (site.join("src/rules.rs"), "by * self.angle.sin()");
    replace(&rules, "by * sin(self.angle)", own_sine);
    let complaint = dev(site, &["test"]).output().unwrap().stdout;
    assert!(
        ["disagree", "at[1]` is", "libm"]
            .iter()
            .all(|words| String::from_utf8_lossy(&complaint).contains(words)),
        "{}",
        String::from_utf8_lossy(&complaint)
    );
    replace(&rules, own_sine, "by * sin(self.angle)");
    succeed(&mut dev(site, &["test"]));

    let http = format!("127.0.0.1:{}", free_port());
    let relay = Relay::run_after_build(&mut dev(site, &["play", "--http", &http]));
    let ana = Phone::blank();
    ana.prepare_pages("sounds = 0; const { start } = AudioBufferSourceNode.prototype; AudioBufferSourceNode.prototype.start = function () { sounds++; start.call(this) }");
    ana.open(&format!("http://{http}/"));
    ana.eval("navigator.serviceWorker.ready");
    let kept = || ana.eval("caches.match('assets/tank.svg').then(Boolean)");
    becomes(|| ana.eval("Boolean(navigator.serviceWorker.controller)"), true);
    assert_eq!(kept(), false);
    ana.choose("Tanks", "Play a friend");
    ana.tap("Play alone");
    becomes(kept, true);
    ana.touch("Start", &[(0, ana.place_of("Fire"))]);
    becomes(|| ana.eval("sounds > 1"), true);
    ana.touch("End", &[]);
    ana.leave_screenshot("tanks");

    let bo = Phone::at(&format!("{}?room={}", relay.url(), ana.room()));
    becomes(|| (bo.has("Fire"), bo.count("canvas")), (true, 1));
    let tv = Phone::at(&format!("{}?tv={}", relay.url(), ana.room()));
    becomes(|| [&ana, &bo, &tv].map(|screen| screen.count("canvas")), [0, 0, 1]);
    bo.leave_screenshot("tanks-controller");
    [&ana, &bo, &tv].iter().for_each(|screen| screen.shows("The team lost"));
    assert!(!relay.process.lines().iter().any(|line| line.contains("has parted")));

    fs::write(site.join("assets/new note.txt"), "Hello").unwrap();
    becomes(
        || relay.process.lines().iter().filter(|line| line.contains("listening http=")).count(),
        2,
    );
    assert_eq!(
        relay.get("/assets/new%20note.txt", &[]).body_mut().read_to_string().unwrap(),
        "Hello"
    );
}

fn a_new_site_passes_its_test_and_shows_an_edit(site: &Path, url: &str) {
    succeed(&mut dev(&in_repository(""), &["new", site.to_str().unwrap(), "--git", url]));
    succeed(&mut dev(site, &["test"]));
    let http = format!("127.0.0.1:{}", free_port());
    let relay = Relay::run_after_build(&mut dev(site, &["play", "--http", &http]));
    let phone = Phone::at(&(relay.url() + "?local=nim&computer=hard"));
    phone.tap("Take 2");
    phone.shows("8 left");
    phone.leave_screenshot("nim");

    phone.open(&(relay.url() + "?dev=nim"));
    phone.shows("13 left");
    phone.resize(1280, 800);
    phone.leave_screenshot("nim-dev");
    let start = Instant::now();
    replace(&site.join("src/rules.rs"), "sticks: 13", "sticks: 21");
    phone.shows("21 left");
    println!("The edit was on screen after {:.1?}", start.elapsed());
}

fn sea_battle_is_played_through_a_restart(site: &Path, url: &str) {
    succeed(Command::new("cp").arg("-R").arg(in_repository("examples/sea-battle")).arg(site));
    depend_on(site, url);
    let (http, store) = (format!("127.0.0.1:{}", free_port()), site.join("rooms.sqlite"));
    let start = || {
        Relay::run_after_build(&mut dev(
            site,
            &["play", "--http", &http, "--store", store.to_str().unwrap()],
        ))
    };
    let mut relay = start();

    let ana = Phone::at(&(relay.url() + "?new=sea-battle"));
    ana.tap("Options");
    for left in ["7", "6"] {
        ana.tap("Less");
        becomes(|| ana.text_of("document.querySelector('output').innerText"), left);
    }
    ana.tap("Done");
    let bo = Phone::at(&ana.value("Invite link"));
    let ships = |phone: &Phone| -> Vec<String> {
        phone.tap("Shuffle");
        let board = phone.board();
        board
            .split("; ")
            .filter(|square| square.ends_with("ship"))
            .map(|square| square[..3].into())
            .collect()
    };
    let (_, targets) = (ships(&ana), ships(&bo));
    assert_eq!(targets.len(), 7);
    ana.leave_screenshot("sea-harbour");
    [&ana, &bo].iter().for_each(|phone| phone.tap("Ready"));

    for (shot, target) in targets.iter().enumerate() {
        if shot == 3 {
            relay.process.signal(Signal::TERM);
            relay.process.finish();
            relay = start();
        }
        ana.take_turn(target);
        if shot < 6 {
            bo.take_turn(&format!("a{}:", shot + 1));
        }
        if shot == 4 {
            bo.leave_screenshot("sea-battle");
        } else if shot == 0 {
            assert_eq!(ana.count(".sea.aiming .ship"), 0, "a ship that is afloat is not drawn");
        }
    }
    ana.says("You won");
    becomes(|| bo.count(".ship.sunk") >= 3, true);
}
