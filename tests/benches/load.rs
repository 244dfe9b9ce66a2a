//! How soon an invite link can be played, with a cold cache on a slow phone and a slow line.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde_json::json;
use stringphone_tests::web_game::{RECORDER, WebGames};
use stringphone_tests::{Phone, Relay, Terminal, becomes, eventually, free_port, in_repository};

const RUNS: usize = 5;
/// Each game comes with the move by which the friend has opened it.
const GAMES: [(&str, &str); 3] = [("connect4", "4"), ("liars-dice", "1x2"), ("chess", "e2e4")];

/// Notes when the page first says that a move may be made.
const STOPWATCH: &str = "new MutationObserver(() => {
    if (document.querySelector('[role=status]')?.textContent.includes('Your turn')) window.playableAt ??= performance.now();
}).observe(document, {subtree: true, childList: true, characterData: true})";

fn main() {
    let relay = Relay::packaged();
    // Browsers ask for brotli only from a secure origin, as loopback is.
    let origins =
        [("secure, brotli", format!("http://{}/", relay.http)), ("plain, gzip", relay.url())];
    for (game, opening) in GAMES {
        for (origin, url) in &origins {
            let mut times: Vec<_> = (0..RUNS).map(|_| visit(&relay, url, game, opening)).collect();
            times.sort();
            println!(
                "{game}, {origin}: playable after {} ms, the median of {times:?}",
                times[RUNS / 2]
            );
        }
    }
    reopen_a_long_log();
}

fn visit(relay: &Relay, url: &str, game: &str, opening: &str) -> u64 {
    let friend = Terminal::start(relay.udp, &["--new", game, "--seats", "2"]);
    friend.send(opening);
    let phone = Phone::blank();
    phone.prepare_pages(STOPWATCH);
    slow_down(&phone);
    // The browser's own start-up would take the cores.
    std::thread::sleep(Duration::from_secs(2));
    phone.open(&format!("{url}?room={}", friend.text("room")));
    friend.reaches("moves", json!([opening]));
    eventually(|| phone.eval("window.playableAt").as_f64().ok_or("not yet playable")) as u64
}

fn slow_down(phone: &Phone) {
    phone.devtools("Network.enable", json!({}));
    phone.devtools(
        "Network.emulateNetworkConditions",
        json!({"offline": false, "latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}),
    );
    phone.devtools("Emulation.setCPUThrottlingRate", json!({"rate": 4}));
}

/// Times a reload of a web game's match with 50,000 updates, after a restart, and a room of Connect4 meanwhile.
fn reopen_a_long_log() {
    let games = WebGames::of(&[("long/index.html", RECORDER)]);
    let store = games.0.path().join("rooms.sqlite");
    let addresses = [(); 2].map(|()| format!("127.0.0.1:{}", free_port()));
    let start = || {
        let mut command = Command::new(in_repository("target/release/stringphone"));
        command
            .args(["serve", "--http", &addresses[0], "--web-http", &addresses[1], "--store"])
            .arg(&store);
        Relay::run(command.args(games.flags()))
    };
    let (relay, phone) = (start(), Phone::blank());
    phone.open(&(relay.url() + "?new=long"));
    for thousands in 1..=50 {
        phone.game_eval("Array.from({length: 1000}, () => webxdc.sendUpdate({payload: [webxdc.selfAddr, Math.random() * 99 | 0, Math.random() * 99 | 0]}))");
        becomes(|| phone.game_eval("heard.length"), thousands * 1000);
    }
    let link = phone.url();
    phone.open("about:blank");
    drop(relay);
    let relay = start();
    slow_down(&phone);
    let (began, is_done) = (Instant::now(), AtomicBool::new(false));
    // The relay has one thread, so whatever holds this answer up holds every room up.
    let ask = || {
        std::thread::sleep(Duration::from_millis(5));
        let asked = Instant::now();
        relay.get("/healthz", &[]);
        asked.elapsed()
    };
    std::thread::scope(|scope| {
        let longest = scope.spawn(|| {
            std::iter::repeat_with(&ask).take_while(|_| !is_done.load(Ordering::Relaxed)).max()
        });
        phone.open(&link);
        assert_eq!(phone.game_eval("caughtUp.then(() => heard.length)"), 50_000);
        let took = began.elapsed();
        is_done.store(true, Ordering::Relaxed);
        println!(
            "50,000 updates: caught up after {took:.1?}. The relay's longest pause was {:.0?}",
            longest.join().unwrap().unwrap()
        );
    });
}
