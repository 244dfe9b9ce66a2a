//! How a match ends, and who scores.

use super::situation::Situation;
use super::{clocks, names};
use crate::games::{Level, Seat, Turn};
use crate::room::state::Event;
use crate::room::wire::outcome::Ending;

/// Ends the match that is under way.
pub fn end(situation: &Situation, winners: Vec<Seat>, ending: Option<Ending>) -> Vec<Event> {
    let table = situation.table();
    let is_played_out =
        situation.rules.is_some_and(|rules| matches!(rules.turn(), Turn::Over { .. }));
    // A match that was cut short keeps its last deal secret, since nobody saw it played.
    let revealed = table.seeds.len().saturating_sub(usize::from(!is_played_out)) as u32;
    let score = match winners[..] {
        [] if ending == Some(Ending::CalledOff) || table.players.len() < 2 => None,
        [] => Some(Event::Drawn),
        _ => Some(Event::Won(winners.iter().filter_map(|&seat| table.player(seat)).collect())),
    };
    let stopped =
        clocks::running(situation).map(|_| Event::ClocksSet(clocks::time_left(situation)));
    stopped.into_iter().chain([Event::Ended { winners, ending, revealed }]).chain(score).collect()
}

pub fn call_off(situation: &Situation) -> Vec<Event> {
    end(situation, Vec::new(), Some(Ending::CalledOff))
}

/// Of two players, the other wins. Of more, the rest play on against computers in these seats.
pub fn forfeit(situation: &Situation, seats: &[Seat], cause: Ending) -> Vec<Event> {
    let table = situation.table();
    if table.players.len() > 2 {
        return seat_computers(situation, seats, cause);
    }
    // A player who resigns concedes, whatever is on the board.
    let can_win =
        |seat| cause == Ending::Resigned || situation.rules.is_none_or(|rules| rules.can_win(seat));
    let others = table.seated().map(|(seat, _)| seat).filter(|seat| !seats.contains(seat));
    end(situation, others.filter(|&seat| can_win(seat)).collect(), Some(cause))
}

fn seat_computers(situation: &Situation, seats: &[Seat], cause: Ending) -> Vec<Event> {
    let (room, table) = (situation.room, situation.table());
    let (mut events, mut time_left) = (Vec::new(), table.time_left.clone());
    let (mut stand_in, mut names) = (room.next_member(), names::of(room, None));
    for &seat in seats {
        let name = names::for_computer(&names);
        names.push(name.clone());
        events.push(Event::ComputerJoined(name, Level::Medium));
        events.push(Event::HandedOver(seat, stand_in, cause));
        stand_in.0 = stand_in.0.saturating_add(1);
        if let Some((left, clock)) = time_left.get_mut(seat.index()).zip(table.setup.clock) {
            *left = clock.seconds.saturating_mul(1000);
        }
    }
    events.extend(table.setup.clock.map(|_| Event::ClocksSet(time_left)));
    events
}
