//! The middle of the table: the game's board, or a card that stands in for it.

use stringphone_shared::room::Status;
use yew::prelude::*;

use super::message::Message;
use super::props::TableProps;
use crate::browser::replay::Replay;
use crate::games::Scene;
use crate::parts::invite::invite;
use crate::parts::notice::button;

/// On a shared screen, a game with secrets shows only what is public while `hides_secrets`.
pub fn stage(props: &TableProps, hides_secrets: bool, send: &Callback<Message>) -> Html {
    let TableProps { catalogue, room, pointers, feed, act, .. } = props;
    let Some(code) = catalogue.code(&room.current.game) else {
        return html! { <p class="stage">{ "This page does not know this game. Reload to get the newest." }</p> };
    };
    match room.current.status {
        Status::Waiting => {
            html! { <div class="stage"><div class="lobby card">{ invite(room.room) }</div></div> }
        }
        Status::Playing if hides_secrets => {
            let scene = Scene {
                view: props.facts.public_view.as_ref(),
                seat: None,
                side: None,
                legal: &[],
                ..Scene::of(room)
            };
            let reveal = button("It is my turn", true, Message::RevealSecrets.on_press(send));
            html! { <>{ (code.board)(scene) }<div class="controls">{ reveal }</div></> }
        }
        _ => {
            // On a shared screen, a board that turned at every move would be hard to follow.
            let side = room.current.seat.filter(|_| !props.is_shared_screen());
            let (feed, act) = (feed.clone(), act.clone());
            let names = Replay::of(room).names_at(props.ply());
            (code.board)(Scene { pointers, side, names, feed, act, ..Scene::of(room) })
        }
    }
}
