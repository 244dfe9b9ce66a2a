//! A room's board: the game's own view if this page has it, and else the plain one.

use std::sync::Arc;

use stringphone_shared::room::Snapshot;
use yew::prelude::*;

use crate::games::{Catalogue, PlainBoard, Scene};
use crate::parts::art::logo;

pub fn board(catalogue: Catalogue, room: &Arc<Snapshot>, scene: Scene) -> Html {
    let current = &room.current;
    match catalogue.code(&current.game, current.version) {
        // The host could not run the rules, and the status row says why.
        _ if current.position.view.is_null() && current.ending.is_some() => {
            html! { <div class="stage">{ logo() }</div> }
        }
        _ if catalogue.is_missing(&current.game) => html! { <div class="stage">{ logo() }</div> },
        Some(code) => (code.board)(scene),
        None => html! { <PlainBoard room={room.clone()} act={scene.act} /> },
    }
}
