//! Buttons that several parts of the table use.

use stringphone_shared::room::Command;
use yew::prelude::*;

use super::message::Message;
use crate::browser::sound;
use crate::parts::art::{icon, icon_button};
use crate::session::Action;

/// The button sends the command to the host. With no command, it is greyed out.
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

pub fn sound_button(class: &'static str, send: &Callback<Message>) -> Html {
    let (picture, label) =
        if sound::is_muted() { ("silent", "Turn sound on") } else { ("sound", "Turn sound off") };
    icon_button(class, picture, label, Message::ToggleSound.on_press(send))
}
