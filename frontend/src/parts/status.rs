//! The line that says whose turn it is, what is awaited, or who won.

use stringphone_shared::games::Seat;
use stringphone_shared::room::{Connection, Snapshot, Status};
use yew::prelude::*;

use super::art::badge;

pub fn status(room: &Snapshot, connection: Option<&Connection>) -> Html {
    let (seat, headline, detail) = describe(room, connection.is_some());
    let detail = match connection {
        Some(Connection::Dialling { .. }) => "Connection lost. Calling again…".into(),
        _ => detail,
    };
    html! {
        <div class="status" role="status">
            <strong>{ seat.map(badge) }<span>{ headline }</span></strong>
            if !detail.is_empty() { <small>{ detail }</small> }
        </div>
    }
}

/// The seat that it is about, a headline, and a line below it.
fn describe(room: &Snapshot, online: bool) -> (Option<Seat>, String, String) {
    let current = &room.current;
    let name = |seat| room.player(seat).map_or("Someone", |member| &member.name);
    let who = |seat| if online && current.seat == Some(seat) { "You" } else { name(seat) };
    let absence = |seat| {
        room.player(seat)
            .filter(|member| !member.present)
            .map(|member| format!("{} is away", member.name))
    };
    match (current.status, current.position.to_move) {
        (Status::Waiting, _) => {
            (None, "Waiting for a friend".into(), "Send the link, or let them scan the code".into())
        }
        (Status::Playing, None) => (None, "Waiting for the result".into(), String::new()),
        (Status::Playing, seat @ Some(mover)) if !online => {
            (seat, format!("Your turn, {}", name(mover)), String::new())
        }
        (Status::Playing, seat) if seat == current.seat => {
            (seat, "Your turn".into(), String::new())
        }
        (Status::Playing, seat @ Some(mover)) => {
            let detail = absence(mover).map(|away| away + ". Their seat is kept.");
            (seat, format!("Waiting for {}", name(mover)), detail.unwrap_or_default())
        }
        (Status::Over, _) => {
            let headline = match current.winners[..] {
                [] => "Draw".into(),
                _ => format!(
                    "{} won",
                    current.winners.iter().map(|&seat| who(seat)).collect::<Vec<_>>().join(" and ")
                ),
            };
            let others = || {
                room.players()
                    .map(|(seat, _)| seat)
                    .filter(|&seat| online && current.seat != Some(seat))
            };
            let asking = others().find(|seat| current.rematch.contains(seat));
            let detail = asking
                .map(|seat| format!("{} wants a rematch", name(seat)))
                .or_else(|| others().find_map(absence))
                .or_else(|| current.resigned.map(|seat| format!("{} resigned", who(seat))));
            (current.winners.first().copied(), headline, detail.unwrap_or_default())
        }
    }
}
