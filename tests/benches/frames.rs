//! What a frame of Worm costs in Chromium with the CPU throttled fourfold.
//!
//! Eight worms of 100 cells do not last in real play, so a host here starts them long and has each
//! go round a track of its own. It also steers the page's worm, which the page cannot foresee, so
//! the page rolls back all the time.

use std::net::{SocketAddr, TcpListener};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};
use std::{fmt, thread};

use serde::{Deserialize, Serialize};
use serde_json::json;
use stringphone_shared::games::stock::worm::Direction::{self, *};
use stringphone_shared::games::stock::worm::{COUNTDOWN, Cell, Field, Worm};
use stringphone_shared::games::{Game, Seat, TickGame};
use stringphone_shared::physical::Node;
use stringphone_shared::room::{InMemory, Limits, Switchboard};
use stringphone_shared::{Random, Time};
use stringphone_tests::{Phone, Relay};

const LENGTH: usize = 100;

/// Times every callback, with the rendering that Yew queues behind it, and sums them by frame.
const STOPWATCH: &str = "
    window.costs = []; let spent = 0;
    const timed = callback => function (...given) {
        const start = performance.now();
        callback.apply(this, given);
        queueMicrotask(() => queueMicrotask(() => spent += performance.now() - start));
    };
    const [frame, later, listen] = [requestAnimationFrame, setTimeout, WebSocket.prototype.addEventListener];
    requestAnimationFrame = callback => frame(timed(callback));
    setTimeout = (callback, wait) => later(timed(callback), wait);
    WebSocket.prototype.addEventListener = function (kind, callback, options) { listen.call(this, kind, timed(callback), options) };
    (function tally() { costs.push(spent); spent = 0; frame(tally) })();";

/// A round trip through every cell of a patch of 14 by 9.
fn track() -> Vec<Direction> {
    let comb = (0..7).flat_map(|_| [vec![Down; 7], vec![Right], vec![Up; 7], vec![Right]].concat());
    comb.take(7 * 16 - 1).chain([Up]).chain([Left; 13]).chain([Down]).collect()
}

/// The step that takes a worm on from where it is after `tick`.
fn step_after(tick: u32) -> Direction {
    let track = track();
    track[(LENGTH - 1 + tick.saturating_sub(COUNTDOWN) as usize) % track.len()]
}

#[derive(Clone, Serialize, Deserialize)]
struct Long(Field);

impl TickGame for Long {
    const ID: &'static str = Field::ID;
    const TITLE: &'static str = Field::TITLE;
    const SEATS: RangeInclusive<u8> = Field::SEATS;
    const TICK: Duration = Field::TICK;
    type Input = Direction;

    fn new(seats: u8) -> Self {
        let worm = |seat: i8| {
            let mut body: Vec<Cell> = vec![(seat % 2 * 14, seat / 2 * 9 + 1)];
            track()[..LENGTH - 1].iter().for_each(|step| body.insert(0, step.from(body[0])));
            Worm { body: body.into(), heading: step_after(0), eaten: 48, died: None }
        };
        Self(Field { worms: (0..seats as i8).map(worm).collect(), ..Field::new(seats) })
    }

    fn step(&mut self, inputs: &[Option<Direction>], chance: Option<u32>) {
        self.0.step(inputs, chance);
    }

    fn outcome(&self) -> Option<Vec<Seat>> {
        self.0.worms.iter().any(|worm| worm.died.is_some()).then(Vec::new)
    }

    fn legal_inputs(&self, seat: Seat) -> Vec<Direction> {
        self.0.legal_inputs(seat)
    }

    fn computer_input(&self, seat: Seat, _: &mut Random) -> Option<Direction> {
        Some(step_after(self.0.tick)).filter(|&step| step != self.0.worms[seat.index()].heading)
    }
}

impl fmt::Display for Long {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn host(listener: &TcpListener) -> Option<()> {
    const GAMES: &[Game] = &[Game::ticks::<Long>()];
    let mut socket = tungstenite::accept(listener.accept().ok()?.0).ok()?;
    socket.get_ref().set_read_timeout(Some(Duration::from_millis(2))).ok()?;
    socket.get_ref().set_nodelay(true).ok()?;
    let mut switchboard =
        InMemory::new(Switchboard::new(GAMES, Limits::default(), Random::seeded(1)));
    let (start, page, mut round): (_, SocketAddr, _) =
        (Instant::now(), listener.local_addr().ok()?, None);
    loop {
        let now = Time::default() + start.elapsed();
        if let Ok(frame) = socket.read() {
            let mut datagram = String::from_utf8_lossy(&frame.into_data()).into_owned();
            if datagram.contains(r#""steer""#) {
                let tick = (now - *round.get_or_insert(now)).as_millis() as u32 / 100;
                let inputs: Vec<_> = (tick + 1..tick + 20)
                    .filter(|&tick| tick > 1 && step_after(tick - 1) != step_after(tick - 2))
                    .map(|tick| (tick, step_after(tick - 1)))
                    .collect();
                datagram = datagram.replace('}', &format!(r#","inputs":{}}}"#, json!(inputs)));
            }
            switchboard.handle_datagram(now, page, datagram.as_bytes());
        }
        switchboard.handle_timeout(now);
        while let Some(transmit) = switchboard.poll_transmit(now) {
            socket.send(transmit.bytes.into()).ok()?;
        }
    }
}

fn main() {
    let (relay, phone, listener) =
        (Relay::start(), Phone::blank(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = listener.local_addr().unwrap();
    thread::spawn(move || host(&listener));
    phone.devtools(
        "Emulation.setDeviceMetricsOverride",
        json!({"width": 390, "height": 844, "deviceScaleFactor": 3, "mobile": true}),
    );
    phone.devtools("Page.setBypassCSP", json!({"enabled": true}));
    phone.prepare_pages(&format!("{STOPWATCH} WebSocket = new Proxy(WebSocket, {{construct: real => new real('ws://{address}')}})"));
    phone.open(&(relay.url() + "?new=worm"));
    (0..7).for_each(|_| phone.tap("Add computer"));
    phone.says("This is you");
    phone.devtools("Emulation.setCPUThrottlingRate", json!({"rate": 4}));
    thread::sleep(Duration::from_secs(4));
    phone.eval("costs.length = 0");
    thread::sleep(Duration::from_secs(30));
    let costs: Vec<f64> =
        serde_json::from_value(phone.eval("costs.sort((a, b) => a - b)")).unwrap();
    assert!(phone.status().contains("This is you"), "a worm left its track");
    phone.screenshot(&stringphone_tests::in_repository("target/frames.png"));
    let at = |percent: usize| costs[(costs.len() - 1) * percent / 100];
    println!(
        "{} frames in 30 s. Script a frame: median {:.1} ms, p99 {:.1} ms, most {:.1} ms",
        costs.len(),
        at(50),
        at(99),
        at(100)
    );
}
