//! The board of a web game: its frame, and the room's end of the messages that pass through it.
//!
//! The game is not trusted. It runs on another origin, and all that it says is checked or shown as text.

mod board;
mod couch;
mod frame;
mod offer;
mod port;
mod setup;

use yew::prelude::*;

use super::erased::Scene;
use board::WebBoard;

pub fn board(Scene { room, feed, act, is_dev, .. }: Scene) -> Html {
    match room {
        Some(room) if setup::Place::of(&room.current.game).controllers[0].is_array() => {
            couch::board(room, feed, act)
        }
        Some(room) => html! { <WebBoard room={room.clone()} {feed} {act} {is_dev} /> },
        None => Html::default(),
    }
}
