//! Playouts of a tick game.

use serde_json::Value;

use super::fault::{Fault, MAX_STEPS};
use crate::Random;
use crate::games::{Level, Seat, TickGame, TickMatch};

/// How many ticks [`check_rollback`] rewinds.
const REWIND: usize = 8;

/// Plays a tick game with computers and stray inputs. After each tick it rewinds to a state that has
/// been through JSON, plays the same inputs again, and compares checksums. Gives the record of
/// the match, for [`check_record`].
///
/// ```
/// use stringphone_shared::{games::stock::worm::Field, kit};
///
/// kit::check_rollback::<Field>(4, 1).unwrap();
/// ```
pub fn check_rollback<G: TickGame>(seats: u8, seed: u64) -> Result<String, Fault> {
    play_out(
        Box::new(G::new(seats)),
        |view| Some(Box::new(G::deserialize(view).ok()?)),
        seats,
        seed,
    )
}

pub(super) fn play_out(
    mut game: Box<dyn TickMatch>,
    load: fn(&Value) -> Option<Box<dyn TickMatch>>,
    seats: u8,
    seed: u64,
) -> Result<String, Fault> {
    let mut random = Random::seeded(seed);
    let (mut history, mut record) = (Vec::new(), String::new());
    while game.outcome(seats).is_none() && history.len() < MAX_STEPS {
        let input = |seat| match random.below(40) {
            0 => random.pick(&game.legal_inputs(seat)).cloned(),
            _ => game.computer_input(Level::Medium, seat, &mut random),
        };
        let inputs: Vec<_> = (0..seats).map(Seat).map(input).collect();
        let chance = game.wants_chance().then(|| random.draw() as u32);
        let saved = game.view();
        game.step(&inputs, chance);
        record += &format!("{}\n", serde_json::json!([inputs, chance, game.checksum()]));
        history.push((saved, inputs, chance));

        let (tick, from) = (history.len(), history.len().saturating_sub(REWIND));
        let unreadable =
            || Fault(format!("tick {from}: the state cannot be read back from its JSON"));
        let mut again = load(&history[from].0).ok_or_else(unreadable)?;
        history[from..].iter().for_each(|(_, inputs, chance)| again.step(inputs, *chance));
        if again.checksum() != game.checksum() {
            return Err(Fault(format!(
                "tick {tick} differs when played again from tick {from}: the game is not deterministic"
            )));
        }
    }
    Ok(record)
}

/// Plays a record again, perhaps on another platform or with later rules, and compares each tick's
/// checksum. A record has a JSON line for each tick: the inputs, the chance and the checksum.
pub fn check_record<G: TickGame>(record: &str) -> Result<(), Fault> {
    let mut game = None;
    for (tick, line) in (1..).zip(record.lines()) {
        let (inputs, chance, checksum): (Vec<Option<String>>, _, u32) =
            serde_json::from_str(line).map_err(|error| Fault(format!("line {tick}: {error}")))?;
        let game = game.get_or_insert_with(|| G::new(inputs.len() as u8));
        TickMatch::step(game, &inputs, chance);
        if game.checksum() != checksum {
            return Err(Fault(format!("tick {tick} has another checksum than the record's")));
        }
    }
    Ok(())
}
