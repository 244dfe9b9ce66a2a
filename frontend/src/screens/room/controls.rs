//! The row of buttons below the board. A game's own controls take its place.

use stringphone_shared::games::{Level, Seat};
use stringphone_shared::room::{Command, Proposal, Status};
use yew::prelude::*;

use super::buttons::command_button;
use super::message::{Message, Panel};
use super::props::TableProps;
use crate::parts::art::{icon, icon_button};
use crate::session::Action;

/// Gives the buttons that offer a takeback and a draw, where the game allows them.
pub fn offers(props: &TableProps, act: &Callback<Action>) -> Vec<Html> {
    let (room, online) = (&props.room, props.is_online());
    let current = &room.current;
    if props.has_secrets()
        || current.players.len() != 2
        || current.status != Status::Playing
        || current.position.tick.is_some()
    {
        return Vec::new();
    }
    let offer = |picture, label, what, is_possible: bool| {
        let is_enabled = is_possible && current.offer.is_none();
        command_button("button", picture, label, is_enabled.then_some(Command::Offer { what }), act)
    };
    let is_against_person = room.players().all(|(_, member)| member.computer.is_none());
    let moves_before_own =
        current.seat.filter(|_| online || !is_against_person).map_or(0, Seat::index);
    let take_back = offer(
        "undo",
        "Take back",
        Proposal::Takeback,
        current.position.moves.len() > moves_before_own,
    );
    [take_back]
        .into_iter()
        .chain(
            (online && is_against_person)
                .then(|| offer("half", "Offer a draw", Proposal::Draw, true)),
        )
        .collect()
}

pub fn controls(props: &TableProps, send: &Callback<Message>) -> Html {
    let (TableProps { room, act, .. }, online) = (props, props.is_online());
    let current = &room.current;
    let is_party = current.seats > 2;
    let present = room.members.iter().filter(|member| member.present).count();
    let primary =
        |picture, label, command| command_button("button primary", picture, label, command, act);
    let opens = |picture, label, panel| {
        icon_button("button small", picture, label, Message::Open(panel).on_press(send))
    };
    let mut row = Vec::new();
    if current.status == Status::Over && current.position.tick.is_none() {
        row.push(opens("film", "Replay", Panel::Replay));
    }
    if current.status != Status::Playing && room.is_opener() && online {
        row.push(opens("sliders", "Game and clock", Panel::SetUp));
    }
    let add_computer = |label| html! { <button class="button" onclick={send.reform(|_| Message::Open(Panel::Computer))}>{ label }</button> };
    let add_to_party =
        (is_party && online && present < current.seats.into()).then(|| {
            match current.position.tick {
                Some(_) => command_button(
                    "button",
                    "",
                    "Add computer",
                    Some(Command::AddComputer { level: Level::Medium }),
                    act,
                ),
                None => add_computer("Computer"),
            }
        });
    match (current.status, current.seat) {
        // A game's own controls hide these. They are in the match's sheet as well.
        (Status::Playing, Some(_)) => {
            return html! { <div class="controls spare">{ offers(props, act) }</div> };
        }
        (Status::Waiting, _) if is_party && room.is_opener() => {
            row.extend(add_to_party);
            row.push(primary("", "Start", (current.players.len() > 1).then_some(Command::Start)));
        }
        (Status::Waiting, _) => {
            row.push(opens("pencil", "Change your name", Panel::Menu));
            row.extend(room.is_opener().then(|| add_computer("Play the computer")));
        }
        (Status::Over, _) if is_party && room.is_opener() => {
            row.extend(add_to_party.filter(|_| current.position.tick.is_some()));
            row.push(primary("", "Rematch", Some(Command::Start)));
        }
        (_, None) if is_party && present <= current.seats.into() => {
            row.push(
                html! { <p>{ icon("eye") }{ "You are watching, and play the next round" }</p> },
            );
        }
        (_, None) => {
            let wanted = !room.queue.contains(&room.you);
            row.push(
                html! { <p>{ if wanted { "You are watching" } else { "You are in line" } }</p> },
            );
            row.push(command_button(
                "button",
                "",
                if wanted { "Play next" } else { "Just watch" },
                Some(Command::Queue { wanted }),
                act,
            ));
        }
        (Status::Over, Some(seat)) if current.rematch.contains(&seat) => {
            row.push(primary("", "Rematch offered", None))
        }
        (Status::Over, Some(_)) => row.push(primary(
            "again",
            if current.seats == 1 { "Play again" } else { "Rematch" },
            Some(Command::Rematch),
        )),
    }
    html! { <div class="controls">{ row }</div> }
}
