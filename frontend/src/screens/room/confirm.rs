//! What cannot be undone asks first, and says what will follow.

use stringphone_shared::room::{Claim, Command, MemberId, Status};
use yew::prelude::*;

use super::buttons::command_button;
use super::props::TableProps;
use crate::parts::name::sentence;
use crate::parts::notice::button;
use crate::session::Action;

pub fn resign(props: &TableProps, act: &Callback<Action>) -> Option<Html> {
    let warning = match props.room.current.players.len() {
        ..=2 => "If you resign, you lose this match.",
        _ => "If you resign, a computer plays your seat for the rest of this match.",
    };
    Some(ask(
        warning.into(),
        command_button(props, act, "button primary", "flag", "Yes, resign", Command::Resign)?,
    ))
}

pub fn claim(props: &TableProps, act: &Callback<Action>) -> Option<Html> {
    let (warning, label) = match props.room.claim? {
        Claim::Win => (
            "The match ends, and they lose it. They may be back in a moment.",
            "Yes, claim the win",
        ),
        Claim::Draw => {
            ("The match ends as a draw, since you have no way to win.", "Yes, claim a draw")
        }
        Claim::SeatComputers => {
            ("A computer takes their seat for the rest of this match.", "Yes, seat a computer")
        }
        _ => ("The match ends, and nobody scores.", "Yes, call it off"),
    };
    Some(ask(
        warning.into(),
        command_button(props, act, "button primary", "", label, Command::Claim)?,
    ))
}

pub fn end(props: &TableProps, act: &Callback<Action>) -> Option<Html> {
    let warning = "This ends the match for everyone, and nobody scores. The next one starts with nothing of it.";
    Some(ask(
        warning.into(),
        command_button(props, act, "button primary", "flag", "Yes, end it", Command::End)?,
    ))
}

pub fn remove(props: &TableProps, member: MemberId, act: &Callback<Action>) -> Option<Html> {
    let current = &props.room.current;
    let warning = match props.room.member(member)?.computer {
        Some(_) => "{} will leave the room.",
        None => {
            "{} will be out of this room until you let them back in. Meanwhile, newcomers must ask you to let them in."
        }
    };
    let is_playing = current.status == Status::Playing
        && !props.is_ticking()
        && current.players.contains(&member);
    let goes_on = current.players.len() > 2 && !props.is_web();
    let calls_off = is_playing.then_some(if goes_on {
        " A computer takes their seat."
    } else {
        " A match that they are still playing is called off."
    });
    let confirm = command_button(
        props,
        act,
        "button primary",
        "",
        "Yes, remove",
        Command::Remove { member },
    )?;
    Some(ask(html! { <>{ sentence(warning, props.who(member)) }{ calls_off }</> }, confirm))
}

pub fn leave(props: &TableProps) -> Html {
    let warning = "This device hosts the room. If you leave, it stops for everyone until you come back to it from Carry on.";
    ask(warning.into(), button("Yes, leave", true, props.go_home.clone()))
}

pub fn start_over(press: Callback<()>) -> Html {
    ask(
        "Starting over clears the board, the score and the past matches.".into(),
        button("Yes, start over", true, press),
    )
}

fn ask(warning: Html, confirm: Html) -> Html {
    html! { <><p>{ warning }</p>{ confirm }</> }
}
