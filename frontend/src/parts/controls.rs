//! What lies under the thumb when the game's own controls do not.

use stringphone_shared::games::Level;
use stringphone_shared::room::{Deed, Snapshot, Status};
use yew::prelude::*;

use super::art::icon;
use crate::session::Action;

/// A button that asks the host for a deed, or else is greyed out.
pub fn deed_button(
    class: &'static str,
    picture: &str,
    label: &str,
    deed: Option<Deed>,
    act: &Callback<Action>,
) -> Html {
    let (disabled, act) = (deed.is_none().to_string(), act.clone());
    let onclick = move |_| deed.iter().for_each(|deed| act.emit(Action::Do(deed.clone())));
    html! {
        <button {class} aria-disabled={disabled} {onclick}>
            if !picture.is_empty() { { icon(picture) } }
            { label }
        </button>
    }
}

pub fn controls(room: &Snapshot, act: &Callback<Action>, open_menu: Callback<()>) -> Html {
    let current = &room.current;
    let is_party = current.seats > 2;
    let here = room.members.iter().filter(|member| member.present).count();
    let primary = |picture, label, deed| deed_button("button primary", picture, label, deed, act);
    let add_computer = || {
        let deed =
            (here < current.seats.into()).then_some(Deed::AddComputer { level: Level::Medium });
        deed_button("button", "robot", "Add computer", deed, act)
    };
    let content = match (current.status, current.seat) {
        (Status::Playing, Some(_)) => return Html::default(),
        (Status::Waiting, _) if is_party && room.is_opener() => vec![
            add_computer(),
            primary("", "Start", (current.players.len() > 1).then_some(Deed::Start)),
        ],
        (Status::Waiting, _) => vec![html! {
            <button class="quiet" onclick={open_menu.reform(drop)}>{ icon("pencil") }{ "Change your name" }</button>
        }],
        (Status::Over, _) if is_party && room.is_opener() => {
            let has_space = here < current.seats.into();
            has_space
                .then(add_computer)
                .into_iter()
                .chain([primary("again", "Rematch", Some(Deed::Start))])
                .collect()
        }
        (_, None) => {
            let is_next = is_party && here <= current.seats.into();
            vec![
                html! { <p>{ icon("eye") }{ if is_next { "You are watching, and play the next round" } else { "You are watching" } }</p> },
            ]
        }
        (Status::Over, Some(seat)) if current.rematch.contains(&seat) => {
            vec![primary("again", "Rematch offered", None)]
        }
        (Status::Over, Some(_)) => vec![primary(
            "again",
            if current.seats == 1 { "Play again" } else { "Rematch" },
            Some(Deed::Rematch),
        )],
    };
    html! { <div class="controls">{ content }</div> }
}
