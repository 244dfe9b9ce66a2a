//! Buttons that several parts of the table use.

use stringphone_shared::room::Command;
use yew::prelude::*;

use super::message::{Message, Panel};
use super::props::TableProps;
use crate::browser::sound;
use crate::parts::art::{icon, icon_button};
use crate::session::Action;

/// Gives a button that sends the command, if the host would now act on it.
pub fn command_button(
    props: &TableProps,
    act: &Callback<Action>,
    class: &'static str,
    picture: &str,
    label: &str,
    command: Command,
) -> Option<Html> {
    props.allows(&command).then(|| {
        let onclick = act.reform(move |_| Action::Do(command.clone()));
        // The key makes a new button, which is guarded again, whenever the label changes.
        html! { <><button key={label} class={classes!(class, "guarded")} {onclick}>if !picture.is_empty() { { icon(picture) } }{ label }</button></> }
    })
}

/// Gives a button that opens a sheet.
pub fn panel_button(
    send: &Callback<Message>,
    class: &'static str,
    label: &str,
    panel: Panel,
) -> Html {
    html! { <button {class} onclick={send.reform(move |_| Message::Open(panel))}>{ label }</button> }
}

pub fn sound_button(class: &'static str, send: &Callback<Message>) -> Html {
    let (picture, label) =
        if sound::is_muted() { ("silent", "Turn sound on") } else { ("sound", "Turn sound off") };
    icon_button(class, picture, label, Message::ToggleSound.on_press(send))
}
