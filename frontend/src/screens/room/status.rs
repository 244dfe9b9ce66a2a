//! The line that says whose turn it is, what is awaited, or who won.

use stringphone_shared::games::Seat;
use stringphone_shared::room::{Connection, Ending, Proposal, Snapshot, Status};
use yew::prelude::*;

use super::props::TableProps;
use crate::parts::art::badge;

/// A status has the seat that it is about, a headline, and a line of detail.
type StatusText = (Option<Seat>, String, String);

pub fn status(props: &TableProps) -> Html {
    let (room, shared_screen) = (&props.room, props.is_shared_screen());
    let (seat, headline, detail) = match room.current.status {
        Status::Waiting => waiting(room),
        Status::Playing => playing(room, shared_screen),
        Status::Over => over(room, shared_screen),
    };
    let detail = match props.connection {
        Some(Connection::Dialling { .. } | Connection::Shaky) if room.room.is_on_device() => {
            "The host is away. Calling again…".into()
        }
        Some(Connection::Dialling { .. }) => "Connection lost. Calling again…".into(),
        Some(Connection::Shaky) => "No word from the room. Still listening…".into(),
        Some(Connection::Held) => "The relay cannot save moves. They wait for it.".into(),
        Some(_) if detail.is_empty() && room.room.is_on_device() && props.has_secrets() => {
            "The host's device can see every secret".into()
        }
        _ => detail,
    };
    html! {
        <div class="status" role="status">
            <strong>{ seat.map(badge) }<span>{ headline }</span></strong>
            if !detail.is_empty() { <small>{ detail }</small> }
        </div>
    }
}

fn name(room: &Snapshot, seat: Seat) -> &str {
    room.player(seat).map_or("Someone", |member| &member.name)
}

fn absence(room: &Snapshot) -> Option<String> {
    let (_, member) = room.players().find(|(_, member)| !member.present)?;
    let claimable = room.current.status == Status::Playing
        && room.current.seat.is_some()
        && room.current.seats == 2
        && !member.overdue;
    Some(match claimable {
        true => format!("{} is away. You may claim after {} s.", member.name, room.grace),
        false => format!("{} is away. Their seat is kept.", member.name),
    })
}

fn waiting(room: &Snapshot) -> StatusText {
    let (headline, detail) = match room.opener.and_then(|id| room.member(id)) {
        _ if room.quick => ("Waiting for a stranger".into(), "Play the computer if nobody comes"),
        _ if room.current.players.len() < 2 => {
            ("Waiting for a friend".into(), "Send the link, or let them scan the code")
        }
        Some(opener) if !room.is_opener() => {
            (format!("Waiting for {}", opener.name), "They start the game when everyone is here")
        }
        _ => ("Start when you are ready".into(), "More friends can still join"),
    };
    (None, headline, detail.into())
}

fn playing(room: &Snapshot, shared_screen: bool) -> StatusText {
    let current = &room.current;
    let seat = current.position.to_move;
    let headline = match seat {
        _ if current.position.tick.is_some() => {
            return match current.seat {
                Some(own) if current.players.len() == 1 => {
                    (Some(own), "Beat your best".into(), String::new())
                }
                Some(own) => (Some(own), "This is you".into(), String::new()),
                None => (None, "A round is under way".into(), String::new()),
            };
        }
        None => "Waiting for the result".into(),
        Some(mover) if shared_screen => format!("Your turn, {}", name(room, mover)),
        Some(_) if seat == current.seat => "Your turn".into(),
        Some(mover) => format!("Waiting for {}", name(room, mover)),
    };
    let asked =
        current.offer.filter(|offer| Some(offer.by) == current.seat).map(|offer| {
            match offer.what {
                Proposal::Draw => "You have offered a draw".into(),
                _ => "You have asked to take a move back".into(),
            }
        });
    (seat, headline, absence(room).or(asked).unwrap_or_default())
}

fn over(room: &Snapshot, shared_screen: bool) -> StatusText {
    let current = &room.current;
    let is_own = |seat| !shared_screen && current.seat == Some(seat);
    let who = |seat| if is_own(seat) { "You" } else { name(room, seat) };
    let headline = match current.winners[..] {
        [] if current.players.len() == 1 => "Game over".into(),
        [] => "Draw".into(),
        _ => format!(
            "{} won",
            current.winners.iter().map(|&seat| who(seat)).collect::<Vec<_>>().join(" and ")
        ),
    };
    let loser = room
        .players()
        .map(|(seat, _)| seat)
        .find(|seat| !current.winners.contains(seat))
        .map_or("", who);
    let ending = match current.ending {
        Some(Ending::Resigned) => Some(format!("{loser} resigned")),
        Some(Ending::OutOfTime) => Some(format!("{loser} ran out of time")),
        Some(Ending::Agreed) => Some("By agreement".into()),
        Some(Ending::TooLong) => Some("The match reached its limit of moves".into()),
        Some(Ending::Abandoned) => Some(format!("{loser} stayed away too long")),
        _ => None,
    };
    let asking = current.rematch.iter().find(|&&seat| !shared_screen && !is_own(seat));
    let detail = asking
        .map(|&seat| format!("{} wants a rematch", name(room, seat)))
        .or(ending)
        .or_else(|| absence(room));
    (current.winners.first().copied(), headline, detail.unwrap_or_default())
}
