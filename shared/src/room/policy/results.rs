//! How a match ends, and who scores.

use super::situation::Situation;
use super::{clocks, names, secrets};
use crate::games::{Level, Phase, Seat, Standings};
use crate::room::state::Event;
use crate::room::wire::outcome::Ending;

/// Ends the match that is under way, before its rules have.
pub fn end(situation: &Situation, winners: Vec<Seat>, ending: Ending) -> Vec<Event> {
    finish(situation, Standings::of_winners(situation.table().seats(), winners), Some(ending))
}

pub fn finish(situation: &Situation, standings: Standings, ending: Option<Ending>) -> Vec<Event> {
    let (table, winners) = (situation.table(), standings.winners.clone());
    let mut events = Vec::from_iter(
        clocks::running(situation).map(|_| Event::ClocksSet(clocks::time_left(situation))),
    );
    if ending.is_none_or(Ending::counts)
        && !standings.places.is_empty()
        && !standings.is_lost()
        && (table.players.len() > 1 || !winners.is_empty())
    {
        let gains = table.seated().map(|(seat, player)| (player, standings.points(seat)));
        events.push(Event::Scored(gains.collect()));
        events.push(match winners.is_empty() {
            true => Event::Drawn,
            false => Event::Won(winners.iter().filter_map(|&seat| table.player(seat)).collect()),
        });
    }
    if standings != Standings::of_winners(table.seats(), winners.clone()) {
        events.push(Event::Ranked(standings));
    }
    let is_played_out =
        situation.rules.is_some_and(|rules| matches!(rules.phase(), Phase::Over(_)));
    let is_sealed = situation.closed.is_some() || secrets::hides_a_move(situation);
    // A match that was cut short keeps its last deal secret, since nobody saw it played.
    let revealed = if is_sealed {
        0
    } else {
        table.seeds.len().saturating_sub(usize::from(!is_played_out)) as u32
    };
    events.extend(is_sealed.then_some(Event::Sealed));
    events.push(Event::Ended { winners, ending, revealed });
    events
}

pub fn call_off(situation: &Situation) -> Vec<Event> {
    end(situation, Vec::new(), Ending::CalledOff)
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
    end(situation, others.filter(|&seat| can_win(seat)).collect(), cause)
}

fn seat_computers(situation: &Situation, seats: &[Seat], cause: Ending) -> Vec<Event> {
    let (room, table) = (situation.room, situation.table());
    let (mut events, mut time_left) = (Vec::new(), table.time_left.clone());
    let (mut stand_in, mut names) = (room.next_member(), names::of(situation, None));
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
