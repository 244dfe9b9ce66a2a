//! The middle of the table: the game's board, or a card that stands in for it.

use stringphone_shared::room::Status;
use yew::prelude::*;

use super::message::Message;
use super::props::TableProps;
use crate::games::Scene;
use crate::parts::invite::invite;
use crate::parts::notice::button;

/// On a shared screen, a board with secrets stays hidden in each turn until `is_revealed`.
pub fn stage(props: &TableProps, is_revealed: bool, send: &Callback<Message>) -> Html {
    let TableProps { catalogue, room, pointers, feed, act, .. } = props;
    let Some(code) = catalogue.code(&room.current.game) else {
        return html! { <p class="stage">{ "This page does not know this game. Reload to get the newest." }</p> };
    };
    let hides_secrets = props.is_shared_screen() && code.game.has_secrets() && !is_revealed;
    match room.current.status {
        Status::Waiting => {
            html! { <div class="stage"><div class="lobby card">{ invite(room.room) }</div></div> }
        }
        Status::Playing if hides_secrets => html! {
            <div class="stage"><div class="lobby card">
                <p>{ "Pass the phone on, and look away." }</p>
                { button("It is my turn", true, Message::RevealSecrets.on_press(send)) }
            </div></div>
        },
        _ => {
            // On a shared screen, a board that turned at every move would be hard to follow.
            let side = room.current.seat.filter(|_| !props.is_shared_screen());
            let (feed, act) = (feed.clone(), act.clone());
            (code.board)(Scene { pointers, side, feed, act, ..Scene::of(room) })
        }
    }
}
