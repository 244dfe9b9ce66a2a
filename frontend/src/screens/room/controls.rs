//! The row of buttons below the board. A game's own controls take its place.

use stringphone_shared::games::{GameOption, Level, Options};
use stringphone_shared::room::{Command, NextMatch, Proposal, Status};
use yew::prelude::*;

use super::buttons::{command_button, panel_button};
use super::message::{Message, Panel};
use super::props::TableProps;
use crate::parts::art::{icon, icon_button};
use crate::session::Action;

/// Gives the buttons that offer a takeback and a draw.
pub fn offers(props: &TableProps, act: &Callback<Action>) -> Html {
    let offer = |picture, label, what| {
        command_button(props, act, "button", picture, label, Command::Offer { what })
    };
    // Against a standing offer of a draw, another is an answer, and the status row asks for that.
    let draw = offer("half", "Offer a draw", Proposal::Draw)
        .filter(|_| props.is_online() && props.room.current.offer.is_none());
    html! { <>{ offer("undo", "Take back", Proposal::Takeback) }{ draw }</> }
}

pub fn controls(props: &TableProps, send: &Callback<Message>) -> Html {
    let (room, current) = (&props.room, &props.room.current);
    if current.status == Status::Playing && current.seat.is_some() {
        // A game's own controls hide these. They are in the match's sheet as well.
        return html! { <div class="controls spare">{ offers(props, &props.act) }</div> };
    }
    if current.status == Status::Playing && current.seats == 0 {
        let invite = (props.people() < 2)
            .then(|| panel_button(send, "button", "Invite a friend", Panel::Menu));
        return html! { <div class="controls spare">{ invite }</div> };
    }
    let small = |picture, label, message: Message| {
        icon_button("button small", picture, label, message.on_press(send))
    };
    let has_replay = current.has_replay() && props.can_replay(&current.game);
    let is_alone =
        current.status == Status::Waiting && current.players.len() == 1 && current.seats <= 2;
    let queue = |label, wanted| {
        command_button(props, &props.act, "button", "", label, Command::Queue { wanted })
    };
    let main = room
        .next
        .as_ref()
        .filter(|_| current.status != Status::Playing)
        .and_then(|next| main_button(props, next));
    let has_seats = room.next.as_ref().is_none_or(|next| next.seats > 0);
    let is_watching = main.is_none()
        && has_seats
        && (current.seat.is_none()
            || room.queue.contains(&room.you)
            || room.sitting_out.contains(&room.you));
    let plays_next = room.next.as_ref().is_some_and(|next| next.players.contains(&room.you));
    // In a party, the room's menu has this button.
    let can_be_spared = plays_next
        && main.is_some()
        && props.people() > 2
        && room.next.as_ref().is_some_and(|next| next.seats == 2);
    let watching = if plays_next {
        "You play the next match"
    } else if room.queue.contains(&room.you) {
        "You are in line"
    } else if room.sitting_out.contains(&room.you) {
        "You sit out"
    } else {
        "You are watching"
    };
    html! {
        <>
            { line_up(props) }
            <div class="controls guarded">
                <>{ has_replay.then(|| small("film", "Replay", Message::Replay(Some(current.number)))) }</>
                <>{ props.set_up_title().map(|title| small("sliders", title, Message::Open(Panel::SetUp))) }</>
                <>{ is_alone.then(|| small("pencil", "Change your name", Message::Open(Panel::Menu))) }</>
                <>{ add_computer(props, send) }</>
                if is_watching { <p>{ icon("eye") }<span>{ watching }</span></p> }
                <>{ queue("Play next", true).filter(|_| !plays_next && has_seats) }</>
                <>{ queue("Just watch", false).filter(|_| main.is_none()) }</>
                <>{ command_button(props, &props.act, "button", "", "Sit out", Command::SitOut).filter(|_| can_be_spared) }</>
                <>{ main }</>
            </div>
        </>
    }
}

/// The opener starts a party. In a pair, each player agrees.
fn main_button(props: &TableProps, next: &NextMatch) -> Option<Html> {
    let current = &props.room.current;
    let is_rematch = current.status == Status::Over
        && next.game == current.game
        && (next.seats > 2 || next.players.iter().all(|player| current.players.contains(player)));
    let label = |other| match is_rematch {
        true if next.seats <= 1 => "Play again",
        true => "Rematch",
        false => other,
    };
    let button =
        |label, command| command_button(props, &props.act, "button primary", "", label, command);
    let agreed = html! { <button class="button" aria-disabled="true">{ if is_rematch { "Rematch offered" } else { "You are ready" } }</button> };
    let is_alone = current.status == Status::Waiting && next.players.len() == 1 && next.seats > 1;
    (button(label(if is_alone { "Play alone" } else { "Start" }), Command::Start)
        .filter(|_| is_alone || next.seats > 2 || next.seats == 0))
    .or_else(|| button(label("Ready"), Command::Rematch))
    .or_else(|| next.agreed.contains(&props.room.you).then_some(agreed))
}

fn add_computer(props: &TableProps, send: &Callback<Message>) -> Option<Html> {
    let (command, next) =
        (Command::AddComputer { level: Level::Medium }, props.room.next.as_ref()?);
    let has_levels = props.catalogue.info(&next.game)?.has_levels;
    props.allows(&command).then(|| match props.room.current.status {
        Status::Over => icon_button("button small", "robot", "Add computer", Message::Open(Panel::Computer).on_press(send)),
        _ if !has_levels => html! {
            <button class="button" onclick={props.act.reform(move |_| Action::Do(command.clone()))}>{ "Add computer" }</button>
        },
        _ => panel_button(send, "button", if next.seats > 2 { "Computer" } else { "Play the computer" }, Panel::Computer),
    })
}

/// Says what will be played next, and by whom, before anybody agrees to it.
pub fn line_up(props: &TableProps) -> Option<Html> {
    let (current, next) = (&props.room.current, props.room.next.as_ref()?);
    let clock = current.clocks.as_ref().map(|clocks| clocks.control);
    let options = unusual_options(props.catalogue.info(&next.game)?.options, &next.options);
    let is_shown = match current.status {
        Status::Over => {
            props.is_online() || (&next.options, next.clock) != (&current.options, clock)
        }
        Status::Waiting => {
            next.clock.is_some() || !options.is_empty() || next.players != current.players
        }
        Status::Playing => false,
    };
    let game = props.title_of(&next.game).to_string()
        + &next.clock.map(|clock| format!(" {clock}")).unwrap_or_default();
    let is_same = next.players.len() == current.players.len()
        && next.players.iter().all(|id| current.players.contains(id));
    let players = match next.players.len() > 2 && is_same {
        true => "The same players".into(),
        false => props.who_all(&next.players),
    };
    let in_line: Vec<_> =
        props.room.queue.iter().filter(|id| !next.players.contains(id)).take(3).copied().collect();
    let players = html! { <>{ players }if !in_line.is_empty() { { ". In line: " }{ props.who_all(&in_line) } }</> };
    is_shown.then(|| html! { <p class={classes!("next", (next.players.len() > 3).then_some("many"))}><b>{ format!("Next: {game}{options}. ") }</b>{ players }</p> })
}

fn unusual_options(declared: &[GameOption], chosen: &Options) -> String {
    let usual = Options::default().or_defaults(declared);
    let unusual = chosen.iter().filter(|value| usual.iter().all(|default| default != *value));
    let label =
        |name| declared.iter().find(|option| option.name == name).map_or("", |option| option.label);
    unusual.map(|(name, value)| format!(", {}: {value}", label(name))).collect()
}
