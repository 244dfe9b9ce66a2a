//! How Worm feels on a bad connection: four players on the seeded simulator. Prints Markdown.

#[allow(dead_code)]
#[path = "../tests/room/arena.rs"]
mod arena;
#[allow(dead_code)]
#[path = "../tests/room/world.rs"]
mod world;

use arena::Arena;
use stringphone_shared::games::TickGame;
use stringphone_shared::physical::sim::Conditions;

const PLAYERS: usize = 4;
const MATCHES: u64 = 63;

#[derive(Default)]
struct Figures {
    on_time: Vec<bool>,
    shown: Vec<bool>,
    leads_ms: Vec<i64>,
    rollbacks: Vec<i64>,
    desyncs: usize,
    seconds: f64,
    /// Bytes up and down, snapshots and acks too.
    traffic: (f64, f64),
}

impl Figures {
    fn add(&mut self, mut arena: Arena) {
        let before: Vec<_> = (0..PLAYERS).map(|guest| arena.traffic(guest)).collect();
        arena.play_for(3000);
        while !arena.is_over() {
            if arena.truth.last_key_value().is_some_and(|(_, field)| field.outcome().is_none()) {
                self.leads_ms.extend((0..PLAYERS).filter_map(|guest| arena.lead_ms(guest)));
            }
            arena.play_for(250);
        }
        let seconds = (arena.network.now().as_millis() - arena.start_ms) as f64 / 1000.0;
        for (guest, (sent, received)) in before.into_iter().enumerate() {
            let (up, down) = arena.traffic(guest);
            self.traffic =
                (self.traffic.0 + (up - sent) as f64, self.traffic.1 + (down - received) as f64);
        }
        for turn in &arena.turns {
            let Some(on_time) = arena.was_on_time(turn) else { continue };
            self.on_time.push(on_time);
            self.shown.push(turn.shown_by_next_tick());
        }
        self.rollbacks.extend(
            arena.logs[..PLAYERS]
                .iter()
                .flat_map(|log| &log.rollbacks)
                .map(|&depth| i64::from(depth)),
        );
        self.desyncs += arena.disagreements()
            + arena.logs.iter().map(|log| log.desyncs as usize).sum::<usize>();
        self.seconds += seconds;
    }
}

fn share(of: &[bool]) -> f64 {
    100.0 * of.iter().filter(|&&yes| yes).count() as f64 / of.len() as f64
}

fn percentile(values: &mut [i64], percent: usize) -> i64 {
    values.sort_unstable();
    values[(values.len() - 1) * percent / 100]
}

fn main() {
    println!(
        "| Round trip | Loss | On time | Shown by next tick | Lead, median / p99 | Rollback, median / p99 / most | Up | Down |"
    );
    println!("| --: | --: | --: | --: | --: | --: | --: | --: |");
    let (mut matches, mut desyncs, mut turns, mut seconds) = (0, 0, 0, 0.0);
    for round_trip in [20, 100, 200, 400] {
        let steady = Conditions {
            delay_ms: round_trip / 2,
            jitter_ms: 30.min(round_trip / 2),
            ..Conditions::default()
        };
        let lossy = [0, 2, 10].map(|loss_percent| {
            (format!("{loss_percent}%"), Conditions { loss_percent, ..steady })
        });
        let stalls = (
            "stalls".into(),
            Conditions { stall_percent: 2, stall_ms: 200 + round_trip, ..steady },
        );
        for (loss, conditions) in lossy.into_iter().chain([stalls]) {
            let mut all = Figures::default();
            (matches..matches + MATCHES)
                .for_each(|seed| all.add(Arena::new(PLAYERS, conditions, seed)));
            println!(
                "| {round_trip} ms | {loss} | {:.2}% | {:.2}% | {} / {} ms | {} / {} / {} | {:.0} B/s | {:.0} B/s |",
                share(&all.on_time),
                share(&all.shown),
                percentile(&mut all.leads_ms, 50),
                percentile(&mut all.leads_ms, 99),
                percentile(&mut all.rollbacks, 50),
                percentile(&mut all.rollbacks, 99),
                percentile(&mut all.rollbacks, 100),
                all.traffic.0 / all.seconds / PLAYERS as f64,
                all.traffic.1 / all.seconds / PLAYERS as f64,
            );
            (matches, desyncs, turns, seconds) = (
                matches + MATCHES,
                desyncs + all.desyncs,
                turns + all.on_time.len(),
                seconds + all.seconds,
            );
        }
    }
    println!(
        "\n{matches} matches of {:.0} s on average, {turns} turns, {desyncs} desyncs.",
        seconds / matches as f64
    );
}
