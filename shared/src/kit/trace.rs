//! The same random matches on every platform, so that their states can be compared.

use serde_json::Value;

use super::fault::{Fault, difference};
use super::ticks::come_and_go;
use crate::Random;
use crate::games::{Game, Level, MoveMatch, Options, Phase, Rules, Seat, TIME_UP, TickMatch};

const MATCHES: u64 = 4;
/// A match is followed for so many moves or ticks at most.
const STEPS: usize = 2000;

/// Plays a few matches by fixed seeds, and gives the state or the views after each step. The work is done as they are taken.
pub fn trace(game: &Game) -> impl Iterator<Item = Value> {
    let (seats, options) =
        (*game.info.seats.end(), Options::default().or_defaults(game.info.options));
    (0..MATCHES).flat_map(move |seed| {
        let mut random = Random::seeded(seed);
        let step: Box<dyn FnMut(usize) -> Option<Value>> = match game.rules {
            Rules::Ticks { start, .. } => {
                let (mut rules, mut held) = (start(seats, &options), vec![None; seats.into()]);
                Box::new(move |tick| after_tick(&mut *rules, &mut held, tick, &mut random))
            }
            Rules::Moves { start, .. } => {
                let mut rules = start(seats, &options);
                Box::new(move |_| after_move(&mut rules, seats, &mut random))
            }
            Rules::Web => Box::new(|_| None),
        };
        (0..STEPS).map_while(step)
    })
}

/// Compares this platform's [`trace`] with the one that a browser's build has given.
pub fn check_trace(game: &Game, in_wasm: impl IntoIterator<Item = Value>) -> Result<(), Fault> {
    let mut in_wasm = in_wasm.into_iter();
    let found = trace(game).enumerate().find_map(|(step, here)| {
        Some((step, difference("state", &here, &in_wasm.next().unwrap_or_default())?))
    });
    found.map_or(Ok(()), |(step, field)| {
        Err(Fault(format!(
            "{}: the server and a phone disagree after {} steps: {field}. Functions such as `sin`, `atan2` and `powf` differ \
            by platform, so call those in `stringphone::libm`. A `usize` and the order of a `HashMap` differ too",
            game.info.title,
            step + 1
        )))
    })
}

/// The computer plays only where no input is listed, since its choices may differ by platform and do no harm.
fn after_tick(
    rules: &mut dyn TickMatch,
    inputs: &mut [Option<String>],
    tick: usize,
    random: &mut Random,
) -> Option<Value> {
    rules.outcome(inputs.len() as u8).is_none().then_some(())?;
    come_and_go(rules, inputs.len() as u8, tick, random);
    for (seat, input) in (0..).map(Seat).zip(&mut *inputs) {
        if !rules.rate().holds_input || random.below(12) == 0 {
            *input = random
                .pick(&rules.legal_inputs(seat))
                .cloned()
                .or_else(|| rules.computer_input(Level::Medium, seat, random));
        }
    }
    let chance = rules.wants_chance().then(|| random.draw() as u32);
    rules.step(inputs, chance);
    Some(rules.view())
}

fn after_move(rules: &mut MoveMatch, seats: u8, random: &mut Random) -> Option<Value> {
    match rules.phase() {
        Phase::Over(_) => return None,
        Phase::Chance => rules.deal(&format!("{:x}", random.draw())),
        Phase::Acting { .. } => {
            let listed = random
                .pick(&rules.legal_moves(rules.mover()))
                .map(|text| (rules.mover(), text.clone()));
            let (seat, text) = listed.unwrap_or((TIME_UP.0, TIME_UP.1.into()));
            rules.replay(seat, &text).then_some(())?
        }
    }
    Some((0..seats).map(|seat| rules.view(Some(Seat(seat)))).collect())
}
