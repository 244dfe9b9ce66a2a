//! Thousands of players on one relay. With arguments, only those parts. Linux only.

mod crowd;
mod player;

use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use stringphone_tests::{Redis, Relay, in_repository};
use tokio::runtime::Builder;
use tokio::time::sleep;

use crowd::Crowd;
use player::{Tally, connect, fill_room};

const PARTS: [(&str, fn()); 7] = [
    ("players", players),
    ("redis", redis),
    ("worm", worm),
    ("idle", idle),
    ("overload", overload),
    ("crowd", crowd),
    ("neighbours", neighbours),
];

fn main() {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, part) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|each| each == name) {
            part();
        }
    }
}

fn start_relay(flags: &[&str]) -> Relay {
    let mut command = Command::new(in_repository("target/release/stringphone"));
    Relay::run(
        command.args(["serve", "--max-per-address", "50000", "--room-rate", "50000"]).args(flags),
    )
}

/// Runs a scene against a fresh relay with full rooms. The players end with it.
fn with_rooms<T>(
    rooms: usize,
    (game, seats): (&str, u8),
    flags: &[&str],
    scene: impl AsyncFnOnce(&Relay, &Tally) -> T,
) -> T {
    let relay = start_relay(flags);
    let tally = Arc::new(Tally::default());
    Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
        stream::iter(0..rooms)
            .for_each_concurrent(10, |_| fill_room(relay.http, game, seats, &tally))
            .await;
        scene(&relay, &tally).await
    })
}

/// The time that a process's threads have spent on a core.
fn cpu(process: u32) -> Duration {
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).unwrap();
    let texts = threads
        .filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
    Duration::from_nanos(
        texts.map(|text| text.split(' ').next().unwrap().parse::<u64>().unwrap()).sum(),
    )
}

/// The shares of a core that the relay and the players take, over some seconds.
async fn shares(relay: &Relay, seconds: u64) -> [f64; 2] {
    let processes = [relay.process.id(), std::process::id()];
    let before = processes.map(cpu);
    sleep(Duration::from_secs(seconds)).await;
    [0, 1].map(|each| (cpu(processes[each]) - before[each]).as_secs_f64() / seconds as f64)
}

/// Stops the play, and checks that every move has reached its opponent.
async fn settle(tally: &Tally) -> u64 {
    tally.resting.store(true, Relaxed);
    sleep(Duration::from_secs(2)).await;
    assert_eq!(
        (tally.arrived.load(Relaxed), tally.faults.load(Relaxed)),
        (tally.sent.load(Relaxed), 0)
    );
    tally.sent.load(Relaxed)
}

fn players() {
    let [few, many] = [900, 9000].map(|players| {
        with_rooms(players / 2, ("connect4", 2), &[], async |relay, tally| {
            let before = tally.arrived.load(Relaxed);
            let [share, load] = shares(relay, 120).await;
            let cost = share * 120e6 / (tally.arrived.load(Relaxed) - before) as f64;
            let status = std::fs::read_to_string(format!("/proc/{}/status", relay.process.id())).unwrap();
            let memory = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap().trim();
            let moves = settle(tally).await;
            println!("{players} players: {moves} moves, none lost, {cost:.0} µs each, {memory}; relay {share:.2} cores, players {load:.2}");
            cost
        })
    });
    println!("cost a move at 9,000 over that at 900: {:.2}", many / few);
}

fn redis() {
    let redis = Redis::start();
    with_rooms(4500, ("connect4", 2), &["--store", &redis.url], async |relay, tally| {
        let before = (cpu(redis.process_id()), tally.arrived.load(Relaxed));
        let [share, _] = shares(relay, 30).await;
        let moves = (tally.arrived.load(Relaxed) - before.1) as u32;
        let cost = (cpu(redis.process_id()) - before.0) / moves;
        settle(tally).await;
        println!(
            "9000 players on Redis: {} moves a second, none lost; relay {share:.2} cores, Redis {cost:.0?} a move",
            moves / 30
        );
    });
}

fn worm() {
    for rooms in (100..=1000).step_by(100) {
        let late = with_rooms(rooms, ("worm", 4), &[], async |relay, tally| {
            let [share, load] = shares(relay, 30).await;
            let mut lateness = tally.lateness.lock().unwrap();
            lateness.sort();
            let (late, faults) = (lateness[lateness.len() * 99 / 100], tally.faults.load(Relaxed));
            println!(
                "{rooms} Worm rooms: p99 of {} ticks is {late} ms late, {faults} faults; relay {share:.2} cores, players {load:.2}",
                lateness.len()
            );
            late
        });
        if late >= 20 {
            break;
        }
    }
}

fn idle() {
    with_rooms(4500, ("connect4", 2), &[], async |relay, tally| {
        settle(tally).await;
        println!(
            "9000 players who only keep their links up: {:.3} cores",
            shares(relay, 15).await[0]
        );
        tally.leaving.store(true, Relaxed);
        sleep(Duration::from_secs(80)).await;
        println!(
            "{} rooms that they have left: {:.5} cores",
            relay.metric("rooms"),
            shares(relay, 15).await[0]
        );
    });
}

fn overload() {
    with_rooms(1000, ("connect4", 2), &["--max-connections", "2000"], async |relay, tally| {
        let refusals = stream::iter(0..2000)
            .map(async |_| connect(relay.http).await?.next().await?.ok()?.into_text().ok());
        let answers: Vec<_> = refusals.buffer_unordered(100).collect().await;
        assert!(
            answers
                .iter()
                .all(|answer| answer.as_ref().is_some_and(|text| text.contains("reason=full")))
        );
        sleep(Duration::from_secs(10)).await;
        println!(
            "2000 more callers than fit were all told so; {} moves, none lost",
            settle(tally).await
        );
    });
}

fn crowd() {
    for members in [12, 60, 100] {
        let relay = start_relay(&["--message-rate", "10000"]);
        let mut crowd = Crowd::new(relay.udp, "telephone", members);
        crowd.run_for(Duration::from_millis(500));
        let before = (cpu(relay.process.id()), crowd.received);
        crowd.play_telephone(100);
        let moves = crowd.guests[0].confirmed().unwrap().current.position.moves.len();
        let (time, bytes) = (
            (cpu(relay.process.id()) - before.0) / moves as u32,
            (crowd.received - before.1) / moves,
        );
        println!(
            "Telephone with {members} members, over {moves} moves: {time:.2?} a move, and for each member {:.0?} and {} bytes",
            time / members as u32,
            bytes / members
        );
    }
}

fn neighbours() {
    let folder = tempfile::tempdir_in(in_repository("target")).unwrap();
    let store = folder.path().join("rooms");
    let relay = start_relay(&["--message-rate", "10000", "--store", store.to_str().unwrap()]);
    let mut pair = Crowd::new(relay.udp, "connect4", 2);
    let mut measure = |when: &str, is_done: &dyn Fn(usize) -> bool| {
        let (before, mut waits) = (cpu(relay.process.id()), Vec::new());
        while !is_done(waits.len()) {
            waits.extend(pair.play_connect4());
        }
        waits.sort();
        let (count, megabytes) = (waits.len(), store.metadata().unwrap().len() >> 20);
        println!(
            "{count} Connect4 moves {when} ({megabytes} MB): {:.0?} of CPU each; verdicts wait {:.1?} at p99, and {:.1?} at most",
            (cpu(relay.process.id()) - before) / count as u32,
            waits[count * 99 / 100],
            waits[count - 1]
        );
    };
    measure("alone", &|moves| moves > 2000);
    let udp = relay.udp;
    let large = std::thread::spawn(move || {
        (0..100).for_each(|_| Crowd::new(udp, "telephone", 12).play_telephone(20_000))
    });
    measure("while 100 large Telephone matches are played", &|_| large.is_finished());
    large.join().unwrap();
    measure("beside them", &|moves| moves > 2000);
}
