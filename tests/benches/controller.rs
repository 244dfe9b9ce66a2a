//! The time from a touch on each of four phones to its key event in a couch game, over real delay and loss.
//! `./dev bench controller` runs it in a network namespace of its own.

use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use stringphone_tests::web_game::{KEY_RECORDER, WebGames};
use stringphone_tests::{Phone, Relay, becomes, in_repository};

const KEYS: [&str; 4] = ["KeyA", "KeyB", "KeyC", "KeyD"];
const TAPS: usize = 150;

fn main() {
    let manifest = KEYS.map(|key| format!("[[stringphone.controller]]\na = '{key}'\n")).concat();
    let games =
        WebGames::of(&[("keys/index.html", KEY_RECORDER), ("keys/manifest.toml", &manifest)]);
    let mut command = Command::new(in_repository("tests/benches/loss/link.py"));
    command.arg(in_repository("target/release/stringphone"));
    let relay = Relay::run(
        command
            .args(["serve", "--http", "10.9.0.2:8080", "--udp", "10.9.0.2:8080"])
            .args(["--allow-metrics", "10.9.0.0/24"])
            .args(games.flags()),
    );
    let opener = Phone::at(&format!("http://{}/?new=keys", relay.http));
    let link = |kind| format!("http://{}/?{kind}={}", relay.http, opener.room());
    let (screen, friends) = (Phone::at(&link("tv")), [(); 3].map(|()| Phone::at(&link("room"))));
    let phones: Vec<_> = [&opener].into_iter().chain(&friends).collect();
    let places: Vec<_> = phones.iter().map(|phone| phone.place_of("a")).collect();
    for phone in &phones {
        phone.eval("touches = [], addEventListener('pointerdown', (touch) => touches.push(performance.timeOrigin + touch.timeStamp), true)");
    }
    becomes(|| relay.metric("channels"), 5);

    println!("| Round trip | Loss | Presses | Median | p99 |");
    for (delay, loss) in [(0, 0), (50, 2)] {
        relay.process.write(format!("{delay} {loss} {loss}\n"));
        sleep(Duration::from_secs(3));
        for (phone, &place) in phones.iter().zip(&places).cycle().take(4 * TAPS) {
            phone.touch("Start", &[(0, place)]);
            sleep(Duration::from_millis(40));
            phone.touch("End", &[]);
        }
        sleep(Duration::from_secs(1));
        let events: Vec<(String, f64)> =
            serde_json::from_value(screen.game_eval("times.splice(0)")).unwrap();
        let mut waits = Vec::new();
        for (phone, key) in phones.iter().zip(KEYS) {
            let touches: Vec<f64> =
                serde_json::from_value(phone.eval("touches.splice(0)")).unwrap();
            let presses: Vec<_> =
                events.iter().filter(|event| event.0 == format!("+{key}")).collect();
            assert_eq!((touches.len(), presses.len()), (TAPS, TAPS), "{key}");
            waits.extend(presses.iter().zip(touches).map(|(press, touch)| press.1 - touch));
        }
        waits.sort_by(f64::total_cmp);
        let [median, p99] = [50, 99].map(|percent| waits[waits.len() * percent / 100]);
        println!("| {} ms | {loss}% | {} | {median:.1} ms | {p99:.1} ms |", 2 * delay, waits.len());
    }
}
