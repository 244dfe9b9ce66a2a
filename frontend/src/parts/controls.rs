//! What lies under the thumb when the game's own controls do not.

use stringphone_shared::games::{Game, Level, Seat};
use stringphone_shared::room::{Command, Proposal, Snapshot, Status};
use yew::prelude::*;

use super::art::{icon, icon_button};
use super::table::Panel;
use crate::edition;
use crate::session::Action;

/// A button that asks the host for a command, or else is greyed out.
pub fn command_button(
    class: &'static str,
    picture: &str,
    label: &str,
    command: Option<Command>,
    act: &Callback<Action>,
) -> Html {
    let (disabled, act) = (command.is_none().to_string(), act.clone());
    let onclick = move |_| command.iter().for_each(|command| act.emit(Action::Do(command.clone())));
    html! {
        <button {class} aria-disabled={disabled} {onclick}>
            if !picture.is_empty() { { icon(picture) } }
            { label }
        </button>
    }
}

pub fn has_secrets(room: &Snapshot) -> bool {
    Game::find(edition::games(), &room.current.game).is_none_or(Game::has_secrets)
}

/// A draw and a takeback, where the game has them.
pub fn offers(room: &Snapshot, online: bool, act: &Callback<Action>) -> Vec<Html> {
    let current = &room.current;
    if has_secrets(room)
        || current.players.len() != 2
        || current.status != Status::Playing
        || current.position.tick.is_some()
    {
        return Vec::new();
    }
    let offer = |picture, label, what, is_possible: bool| {
        let is_open = is_possible && current.offer.is_none();
        command_button("button", picture, label, is_open.then_some(Command::Offer { what }), act)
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

pub fn controls(
    room: &Snapshot,
    online: bool,
    act: &Callback<Action>,
    show: &Callback<Panel>,
) -> Html {
    let current = &room.current;
    let is_party = current.seats > 2;
    let here = room.members.iter().filter(|member| member.present).count();
    let primary =
        |picture, label, command| command_button("button primary", picture, label, command, act);
    let opens = |picture, label, panel| {
        icon_button("button small", picture, label, show.reform(move |()| panel))
    };
    let mut row = Vec::new();
    if current.status == Status::Over && current.position.tick.is_none() {
        row.push(opens("film", "Replay", Panel::Replay));
    }
    if current.status != Status::Playing && room.is_opener() && online {
        row.push(opens("sliders", "Game and clock", Panel::SetUp));
    }
    let add_computer = |label| html! { <button class="button" onclick={show.reform(|_| Panel::Computer)}>{ label }</button> };
    let add_to_party =
        (is_party && online && here < current.seats.into()).then(|| match current.position.tick {
            Some(_) => command_button(
                "button",
                "",
                "Add computer",
                Some(Command::AddComputer { level: Level::Medium }),
                act,
            ),
            None => add_computer("Computer"),
        });
    match (current.status, current.seat) {
        // A game's own controls hide these. They are in the match's sheet as well.
        (Status::Playing, Some(_)) => {
            return html! { <div class="controls spare">{ offers(room, online, act) }</div> };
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
        (_, None) if is_party && here <= current.seats.into() => {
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
