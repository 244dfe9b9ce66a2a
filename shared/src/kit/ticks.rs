//! Playouts of a tick game.

use serde_json::Value;

use super::fault::{Fault, MAX_STEPS, difference};
use crate::Random;
use crate::games::{Level, Seat, TickGame, TickMatch, width};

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
        Box::new(G::new(width::<G>(seats))),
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
        let saved = game.view();
        let present = come_and_go(&mut *game, seats, history.len(), &mut random);
        let input = |seat| match random.below(40) {
            _ if seat >= Seat(seats) => None,
            0 => random.pick(&game.legal_inputs(seat)).cloned(),
            _ => game.computer_input(Level::Medium, seat, &mut random),
        };
        let inputs: Vec<_> = (0..game.width(seats)).map(Seat).map(input).collect();
        let chance = game.wants_chance().then(|| random.draw() as u32);
        game.step(&inputs, chance);
        record.extend(present.iter().map(|seats| format!("{}\n", serde_json::json!(seats))));
        record += &format!("{}\n", serde_json::json!([inputs, chance, game.checksum()]));
        history.push((saved, inputs, chance, present));

        let (tick, from) = (history.len(), history.len().saturating_sub(REWIND));
        let unreadable =
            || Fault(format!("tick {from}: the state cannot be read back from its JSON"));
        let mut again = load(&history[from].0).ok_or_else(unreadable)?;
        for (_, inputs, chance, present) in &history[from..] {
            present.iter().for_each(|seats| again.set_present(seats));
            again.step(inputs, *chance);
        }
        if again.checksum() != game.checksum() {
            return Err(Fault(format!(
                "tick {tick} differs when played again from tick {from}: the game is not deterministic. {}",
                difference("state", &game.view(), &again.view()).unwrap_or_default()
            )));
        }
    }
    Ok(record)
}

/// Where people can drop in, all begin, and now and then some are gone. Gives the seats that the game was told of.
pub(super) fn come_and_go(
    game: &mut dyn TickMatch,
    seats: u8,
    tick: usize,
    random: &mut Random,
) -> Option<Vec<Seat>> {
    let has_drop_in = game.width(0) > 0;
    (has_drop_in && tick.is_multiple_of(300)).then(|| {
        let present: Vec<_> = (0..seats)
            .map(Seat)
            .filter(|seat| tick == 0 || seat.0 == 0 || random.below(4) > 0)
            .collect();
        game.set_present(&present);
        present
    })
}

/// Plays a record again, perhaps on another platform or with later rules, and compares each tick's
/// checksum. A record has a JSON line for each tick: the inputs, the chance and the checksum.
/// Where people can drop in, a line before it may list the seats that are played from then on.
pub fn check_record<G: TickGame>(record: &str) -> Result<(), Fault> {
    let (mut game, mut present, mut tick) = (None, None, 0);
    for line in record.lines() {
        if let Ok(seats) = serde_json::from_str::<Vec<Seat>>(line) {
            present = Some(seats);
            continue;
        }
        tick += 1;
        let (inputs, chance, checksum): (Vec<Option<String>>, _, u32) =
            serde_json::from_str(line).map_err(|error| Fault(format!("line {tick}: {error}")))?;
        let game = game.get_or_insert_with(|| G::new(inputs.len() as u8));
        present.take().inspect(|seats| TickMatch::set_present(game, seats));
        TickMatch::step(game, &inputs, chance);
        if game.checksum() != checksum {
            return Err(Fault(format!("tick {tick} has another checksum than the record's")));
        }
    }
    Ok(())
}
