//! The sheets that open over the table. At most one is open.

use stringphone_shared::room::Command;
use yew::prelude::*;

use super::buttons::{command_button, panel_button, sound_button};
use super::chat::chat;
use super::confirm;
use super::controls::offers;
use super::menu::menu;
use super::message::{Describe, Message, Panel};
use super::past::{past, past_button};
use super::props::TableProps;
use super::set_up::set_up;
use super::standings::standings;
use crate::browser::route::LEVELS;
use crate::parts::name::sentence;
use crate::parts::notice::button;
use crate::parts::sheet::Sheet;
use crate::session::Action;

pub fn sheets(
    props: &TableProps,
    open_panel: Option<Panel>,
    describe: Option<Describe>,
    is_chat_muted: bool,
    send: &Callback<Message>,
) -> Html {
    let (close, is_chat_open) = (Message::Close.on_press(send), open_panel == Some(Panel::Chat));
    let other = open_panel.and_then(|panel| describe?(props, panel, send));
    html! {
        <>
            // A wide screen shows the chat beside the board even while it is not open.
            if props.is_online() {
                <Sheet class="chat" title="Chat" open={is_chat_open} close={&close}>
                    { chat(props, is_chat_open, is_chat_muted, Message::ToggleChatMute.on_press(send)) }
                </Sheet>
            }
            <>{ other.map(|(class, title, content)| html! { <Sheet key={title} {class} {title} open=true {close}>{ content }</Sheet> }) }</>
        </>
    }
}

/// Gives a sheet's class, title and content. There are none once it has nothing left to offer.
pub fn describe(
    props: &TableProps,
    panel: Panel,
    send: &Callback<Message>,
) -> Option<(&'static str, &'static str, Html)> {
    let act = props.act.clone();
    let act_and_close = &send.reform(move |action| {
        act.emit(action);
        Message::Close
    });
    Some(match panel {
        Panel::Chat => return None,
        Panel::Rules => {
            let rules = props.catalogue.entry(&props.room.current.game)?.about.rules;
            let rules = if rules.is_empty() {
                "This game's author has not written how to play."
            } else {
                rules
            };
            ("rules", "How to play", rules.lines().map(|line| html! { <p>{ line }</p> }).collect())
        }
        Panel::SetUp => {
            let done = button("Done", true, Message::Close.on_press(send));
            ("set-up", props.set_up_title()?, html! { <>{ set_up(props) }{ done }</> })
        }
        Panel::Computer => {
            let level = |(level, name)| {
                command_button(
                    props,
                    act_and_close,
                    "button",
                    "",
                    name,
                    Command::AddComputer { level },
                )
            };
            let levels: Option<Html> = LEVELS.into_iter().map(level).collect();
            ("levels", "How good a computer?", html! { <div class="choices">{ levels? }</div> })
        }
        Panel::Menu => (
            "menu",
            "Room",
            html! { <>{ sound_button("quiet mute", send) }{ menu(props, send, act_and_close) }</> },
        ),
        Panel::Past => ("past", "Past matches", past(props, send)),
        Panel::Standings => (
            "score",
            "Standings",
            html! {
                <>
                    <p class="faint">{ "A match gives up to 10 points, by the share of the others that you beat." }</p>
                    { standings(&props.room) }
                    if props.allows(&Command::ResetScore) { { panel_button(send, "button", "Reset the standings", Panel::Reset) } }
                </>
            },
        ),
        Panel::Reset => {
            let reset = command_button(
                props,
                act_and_close,
                "button primary",
                "",
                "Reset",
                Command::ResetScore,
            )?;
            (
                "confirm",
                "Reset the standings?",
                html! { <><p>{ "Everyone's points and wins go back to zero." }</p>{ reset }</> },
            )
        }
        Panel::Promote(member) => {
            let promote = command_button(
                props,
                act_and_close,
                "button primary",
                "",
                "Hand over",
                Command::MakeOpener { member },
            )?;
            let text = sentence(
                "{} will choose the games and run the room in your place.",
                props.who(member),
            );
            ("confirm", "Hand the room over?", html! { <><p>{ text }</p>{ promote }</> })
        }
        Panel::Match => ("confirm", "This match", this_match(props, send, act_and_close)?),
        Panel::Remove(member) => {
            ("confirm", "Remove?", confirm::remove(props, member, act_and_close)?)
        }
        Panel::Claim => ("confirm", "Stop waiting?", confirm::claim(props, act_and_close)?),
        Panel::Leave => ("confirm", "Leave the room?", confirm::leave(props)),
    })
}

/// This sheet asks before a match is given up, and also has the other ways to change it.
fn this_match(
    props: &TableProps,
    send: &Callback<Message>,
    act_and_close: &Callback<Action>,
) -> Option<Html> {
    let start_over = props.start_over.clone();
    let give_up = match props.is_online() {
        true => {
            confirm::resign(props, act_and_close).or_else(|| confirm::end(props, act_and_close))?
        }
        false => confirm::start_over(send.reform(move |()| {
            start_over.emit(());
            Message::Close
        })),
    };
    Some(html! {
        <>
            { offers(props, act_and_close) }
            <>{ props.set_up_title().map(|title| panel_button(send, "button", title, Panel::SetUp)) }</>
            if !props.is_online() { { past_button(props, send) } }
            { give_up }
        </>
    })
}
