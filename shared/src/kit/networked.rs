//! One match of random moves between a host and its guests, over the simulator.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use super::fault::{Fault, require};
use crate::games::{BotRequest, Game, Level, Seat};
use crate::physical::Node;
use crate::physical::sim::{Conditions, Network};
use crate::room::{Entrant, Event, Guest, InMemory, Limits, Output, Status, Switchboard, Visit};
use crate::{Random, Time};

const BAD: Conditions = Conditions {
    delay_ms: 60,
    jitter_ms: 30,
    loss_percent: 15,
    duplicate_percent: 5,
    reorder_percent: 5,
    stall_percent: 1,
    stall_ms: 400,
};
/// A match must end within this long on the fake clock.
const TIME_LIMIT: Duration = Duration::from_secs(3 * 3600);

pub fn play_match(game: &'static Game) -> Result<(), Fault> {
    let (games, mut random) = (std::slice::from_ref(game), Random::seeded(1));
    let seats = 3.clamp(*game.info.seats.start(), *game.info.seats.end());
    let mut network = Network::new(BAD, random.fork());
    let mut host = InMemory::new(Switchboard::new(games, Limits::default(), random.fork()));
    let open = Visit::Open { game: game.info.id.into(), seats: Some(seats) };
    let mut guests =
        vec![Guest::new(network.now(), address(0), games, open, Entrant::default(), random.fork())];
    let is_over =
        |guest: &Guest| guest.confirmed().is_some_and(|room| room.current.status == Status::Over);
    while !guests.iter().all(is_over) {
        let now = network.now();
        require(now - Time::default() < TIME_LIMIT, || {
            format!("{}: a networked match did not end", game.info.title)
        })?;
        if let Some(room) = guests[0].confirmed().filter(|_| guests.len() < seats.into()) {
            // Every other guest is thin.
            let rules = if guests.len() % 2 == 0 { games } else { &[] };
            guests.push(Guest::new(
                now,
                address(0),
                rules,
                Visit::Join(room.room),
                Entrant::default(),
                random.fork(),
            ));
        }
        guests
            .iter_mut()
            .try_for_each(|guest| take_turn(now, game, guest, &mut random))
            .map_err(|fault| Fault(format!("{} over the network: {fault}", game.info.title)))?;
        if let Some(Output::Fault(fault)) = host.poll_request() {
            return Err(Fault(fault));
        }
        let nodes = [&mut host as &mut dyn Node]
            .into_iter()
            .chain(guests.iter_mut().map(|guest| guest as _));
        network.step(&mut (0..).map(address).zip(nodes).collect::<Vec<_>>(), now + TIME_LIMIT);
    }
    let ends: Vec<_> = guests
        .iter()
        .filter_map(Guest::confirmed)
        .map(|room| (room.current.position.moves.len(), &room.current.winners))
        .collect();
    require(ends.iter().all(|end| *end == ends[0]), || {
        format!("{}: the guests disagree about a networked match", game.info.title)
    })
}

fn take_turn(now: Time, game: &Game, guest: &mut Guest, random: &mut Random) -> Result<(), String> {
    while let Some(event) = guest.poll_event() {
        match event {
            // A deadline, or a move by another seat, may have come between a choice and its arrival.
            Event::Refused(_) if !game.info.has_turns && !game.info.is_real_time => {}
            Event::Refused(refusal) => return Err(refusal.message),
            Event::Desynced => return Err("a guest's checksum differs from the host's".into()),
            Event::Ticked(state) if random.below(5) == 0 => {
                let seat = guest.confirmed().and_then(|room| room.current.seat);
                if let Some(input) =
                    random.pick(&seat.map(|seat| state.legal_inputs(seat)).unwrap_or_default())
                {
                    guest.steer(now, input).map_err(|refusal| refusal.message)?;
                }
            }
            _ => {}
        }
    }
    let current = guest
        .confirmed()
        .map(|room| &room.current)
        .filter(|current| current.is_own_turn() && guest.is_settled());
    let Some(current) = current else { return Ok(()) };
    let (seat, view) = (current.seat.unwrap_or(Seat(0)), current.position.view.clone());
    let request = || BotRequest::new(game, current.transcript(), seat, view, Level::Easy);
    let listed = random.pick(&current.position.legal).cloned();
    match listed
        .or_else(|| request().solve(std::slice::from_ref(game), random.fork(), &mut || false))
    {
        Some(text) => guest.play(&text).map_err(|refusal| refusal.message),
        None => Ok(()),
    }
}

fn address(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}
