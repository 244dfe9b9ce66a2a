//! How soon an invite link can be played, with a cold cache on a slow phone and a slow line.

use serde_json::json;
use stringphone_tests::{Phone, Relay, Terminal, eventually};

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
}

fn visit(relay: &Relay, url: &str, game: &str, opening: &str) -> u64 {
    let friend = Terminal::start(relay.udp, &["--new", game, "--seats", "2"]);
    friend.send(opening);
    let phone = Phone::blank();
    phone.prepare_pages(STOPWATCH);
    phone.devtools("Network.enable", json!({}));
    phone.devtools(
        "Network.emulateNetworkConditions",
        json!({"offline": false, "latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}),
    );
    phone.devtools("Emulation.setCPUThrottlingRate", json!({"rate": 4}));
    // The browser's own start-up would take the cores.
    std::thread::sleep(std::time::Duration::from_secs(2));
    phone.open(&format!("{url}?room={}", friend.text("room")));
    friend.reaches("moves", json!([opening]));
    eventually(|| phone.eval("window.playableAt").as_f64().ok_or("not yet playable")) as u64
}
