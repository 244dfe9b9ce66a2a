//! Three relays on one Redis.

use rustix::process::Signal;
use serde_json::json;
use stringphone_tests::{Phone, Redis, Relay, Terminal, becomes, chaos};

/// A match that the first relay hosts, between a phone on the second and a terminal on the third.
struct Scene {
    redis: Redis,
    relays: [Relay; 3],
    phone: Phone,
    terminal: Terminal,
}

impl Scene {
    /// The phone is to move, after `4 4`.
    fn start() -> Self {
        let redis = Redis::start();
        let relays = [(); 3].map(|()| redis.relay());
        let phone = Phone::at(&(relays[0].url() + "?new=connect4"));
        let link = phone.value("Invite link");
        let room = &link[link.len() - 6..];
        phone.choose("People", "Continue on another device");
        phone.open(&phone.value("Private link").replace(&relays[0].url(), &relays[1].url()));
        let terminal = Terminal::start(relays[2].udp, &["--room", room]);
        phone.drop_in('4');
        terminal.send("4");
        phone.says("Your turn");
        assert_eq!(relays.each_ref().map(|relay| relay.metric("rooms")), [1, 0, 0]);
        Self { redis, relays, phone, terminal }
    }

    fn plays_on(&self) {
        self.phone.drop_in('5');
        self.terminal.send("5");
        self.terminal.reaches("moves", json!(["4", "4", "5", "5"]));
        self.phone.says("Your turn");
    }

    fn hands_over_on(signal: Signal) -> Self {
        let scene = Self::start();
        let start = std::time::Instant::now();
        scene.relays[0].process.signal(signal);
        scene.plays_on();
        println!("{signal:?}: both played on after {:.1?}", start.elapsed());
        assert_eq!(scene.relays[1].metric("rooms") + scene.relays[2].metric("rooms"), 1);
        scene
    }
}

#[test]
fn the_rooms_of_a_relay_that_ends_are_taken_over() {
    Scene::hands_over_on(Signal::KILL);
    Scene::hands_over_on(Signal::TERM);
}

#[test]
fn a_relay_that_was_paused_confirms_nothing_from_its_stale_room() {
    let redis = Redis::start();
    let [paused, other] = [(); 2].map(|()| redis.relay());
    let [ana, bo] = Terminal::pair(paused.udp);
    paused.process.signal(Signal::STOP);
    // This move waits in the paused relay's socket, while Ana makes another elsewhere.
    ana.send("1");
    let again =
        Terminal::start(other.udp, &["--room", &ana.text("room"), "--token", &ana.text("token")]);
    again.send("7");
    again.reaches("moves", json!(["7"]));

    paused.process.signal(Signal::CONT);
    paused.process.prints("lease ran out");
    bo.reaches("moves", json!(["7"]));
    assert!(
        [ana, bo]
            .iter()
            .flat_map(|each| each.lines_with("moves"))
            .all(|line| line["moves"][0] != "1")
    );
}

#[test]
fn the_rooms_of_a_relay_that_is_paused_are_taken_over() {
    let scene = Scene::hands_over_on(Signal::STOP);
    scene.relays[0].process.signal(Signal::CONT);
    becomes(|| scene.relays[0].metric("rooms"), 0);
}

#[test]
fn while_redis_is_down_moves_wait_with_a_notice() {
    let mut scene = Scene::start();
    scene.redis.kill();
    scene.phone.tap("Column 1");
    scene.phone.says("cannot save");
    assert_eq!(scene.terminal.moves(), "4 4");
    assert_eq!(scene.relays[0].get("/healthz", &[]).status(), 503);

    scene.redis.stay_down_until_leases_expire();
    scene.redis.start_again();
    scene.terminal.send("2");
    scene.terminal.reaches("moves", json!(["4", "4", "1", "2"]));
    scene.phone.says("Your turn");
}

#[test]
fn a_room_on_a_device_is_reached_through_any_relay() {
    let redis = Redis::start();
    let [one, other] = [(); 2].map(|()| redis.relay());
    let host = Phone::at(&(one.url() + "?host=connect4"));
    let link = host.value("Invite link");
    let guest = Terminal::start(other.udp, &["--room", &link[link.len() - 6..]]);
    host.drop_in('4');
    guest.reaches("moves", json!(["4"]));
}

#[test]
fn a_short_chaos_run_loses_and_repeats_nothing() {
    let redis = Redis::start();
    let mut relay = redis.relay();
    let flags = ["--store", &redis.url, "--max-per-address", "5000"];
    chaos::run(relay.udp, 20, 3, || relay.restart(Signal::KILL, &flags));
}
