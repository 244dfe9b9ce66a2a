//! The real page over real packet loss, on each path, and what a player on each costs the relay.
//! `./dev bench loss` runs it in a network namespace of its own.

use std::fs::read_to_string;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use stringphone_tests::{Phone, Relay, becomes, in_repository};

const SECONDS: u64 = 70;
const CROWD: u64 = 100;

fn main() {
    let mut command = Command::new(in_repository("tests/benches/loss/link.py"));
    command.arg(in_repository("target/release/stringphone")).args([
        "serve",
        "--http",
        "10.9.0.2:8080",
        "--udp",
        "10.9.0.2:8080",
        "--allow-metrics",
        "10.9.0.0/24",
    ]);
    let relay = Relay::run(&mut command);
    println!(
        "| Round trip | Loss | Path | Ticks | Over 150 ms late | p99 | Turns | On the tick seen |"
    );
    for (delay, loss) in [(50, 2), (100, 10)] {
        for (way, udp_loss) in [("WebSocket", 100), ("data channel", loss)] {
            let phone = playing(&relay, &format!("{delay} {loss} {udp_loss}"), way);
            sleep(Duration::from_secs(SECONDS));
            let report = phone.eval("report()");
            let [ticks, late, p99, turns, landed] = ["ticks", "late", "p99", "turns", "landed"]
                .map(|key| report[key].as_f64().unwrap());
            assert!(turns > 0.0, "the worm was never turned");
            let (late, landed) = (100.0 * late / ticks, 100.0 * landed / turns);
            println!(
                "| {} ms | {loss}% | {way} | {ticks} | {late:.1}% | {p99:.0} ms | {turns} | {landed:.1}% |",
                2 * delay
            );
        }
    }
    let phone = playing(&relay, "50 0 0", "data channel");
    sleep(Duration::from_secs(1));
    relay.process.write("50 0 100\n");
    sleep(Duration::from_secs(4));
    println!(
        "When UDP dies at 100 ms, ticks stop for {:.0} ms",
        phone.eval("report().gap").as_f64().unwrap()
    );
    drop(phone);
    [false, true].into_iter().for_each(cost);
}

/// The page is fetched over a clean link, and then plays Worm alone, with no walls, under these conditions.
fn playing(relay: &Relay, conditions: &str, way: &str) -> Phone {
    relay.process.write(if way == "WebSocket" { "0 0 100\n" } else { "0 0 0\n" });
    let phone = Phone::blank();
    phone.prepare_pages(include_str!("watch.js"));
    phone.open(&format!("http://{}/?new=worm", relay.http));
    phone.says("Beat your best");
    relay.process.write(format!("{conditions}\n"));
    phone.eval("turn()");
    becomes(|| phone.text_of("seen.way"), way);
    sleep(Duration::from_secs(5));
    phone.eval("[seen.arrivals, seen.meant].forEach(each => each.clear())");
    phone
}

fn cost(has_channel: bool) {
    let relay = Relay::packaged();
    let phone = Phone::at(&format!("http://{}/healthz", relay.http));
    phone.eval(&format!("(() => {{ {} }})()", include_str!("crowd.js")));
    let usage = || {
        let number = |file, index: usize| {
            read_to_string(format!("/proc/{}/{file}", relay.process.id()))
                .unwrap()
                .split(' ')
                .nth(index)
                .unwrap()
                .parse::<u64>()
                .unwrap()
        };
        (number("schedstat", 0) / 1000, 4 * number("statm", 1))
    };
    // The first player pays for what all share.
    phone.eval(&format!("crowd(1, {has_channel})"));
    sleep(Duration::from_secs(2));
    let (_, idle_kb) = usage();
    (0..10).for_each(|_| drop(phone.eval(&format!("crowd({}, {has_channel})", CROWD / 10))));
    let (before, _) = usage();
    sleep(Duration::from_secs(20));
    let (after, busy_kb) = usage();
    assert_eq!(relay.metric("channels"), if has_channel { CROWD + 1 } else { 0 });
    let way = if has_channel { "data channel" } else { "WebSocket" };
    println!(
        "A Worm player on a {way}: {} µs of CPU a second, and {} KB",
        (after - before) / 20 / (CROWD + 1),
        (busy_kb - idle_kb) / CROWD
    );
}
