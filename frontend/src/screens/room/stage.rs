//! The middle of the table: the game's board, or the invite while players are awaited.

use stringphone_shared::room::Status;
use yew::prelude::*;

use super::message::Message;
use super::props::TableProps;
use crate::browser::replay::Replay;
use crate::games::Scene;
use crate::parts::invite::invite;
use crate::parts::notice::button;
use crate::screens::board::board;

/// In pass and play, a game with secrets shows only what is public while `hides_secrets`.
pub fn stage(props: &TableProps, hides_secrets: bool, send: &Callback<Message>) -> Html {
    let TableProps { catalogue, room, pointers, feed, act, .. } = props;
    match room.current.status {
        Status::Waiting => {
            html! { <div class="stage"><div class="lobby card">{ invite(room.room) }</div></div> }
        }
        Status::Playing if hides_secrets => {
            let view = props.facts.public_view.as_ref();
            let scene = Scene {
                view,
                seat: None,
                side: None,
                may_play: false,
                legal: &[],
                ..Scene::of(room)
            };
            let reveal = button("It is my turn", true, Message::RevealSecrets.on_press(send));
            html! { <>{ board(*catalogue, room, scene) }<div class="controls guarded">{ reveal }</div></> }
        }
        _ => {
            // In pass and play, a board that turned at every move would be hard to follow.
            let side = room.current.seat.filter(|_| !props.is_pass_and_play());
            let deadline = props.deadline();
            let (names, feed, act) =
                (Replay::of(room).names_at(props.ply()), feed.clone(), act.clone());
            board(
                *catalogue,
                room,
                Scene {
                    is_pass_and_play: props.is_pass_and_play(),
                    pointers,
                    page: props.page.as_deref(),
                    side,
                    names,
                    deadline,
                    feed,
                    act,
                    ..Scene::of(room)
                },
            )
        }
    }
}
