//! The screen that a replay link opens.

use stringphone_shared::games::Seat;
use yew::prelude::*;

use super::replay_viewer::{ReplayViewer, play_to};
use crate::browser::replay::Replay;
use crate::browser::route::Route;
use crate::games::Catalogue;
use crate::parts::art::{badge, icon_button};
use crate::parts::notice::{button, notice};

pub fn replay_screen(catalogue: Catalogue, replay: Option<Replay>, go: &Callback<Route>) -> Html {
    let home = go.reform(|()| Route::Home);
    let Some(replay) = replay.filter(|replay| play_to(catalogue, replay, usize::MAX).is_some())
    else {
        let advice =
            "It may have been cut short, or be from a newer Stringphone. Ask for the whole link.";
        return notice("That replay cannot be played", advice, [button("Home", false, home)]);
    };
    let chip =
        |(seat, name)| html! { <li class="chip">{ badge(Seat(seat)) }<bdi>{ name }</bdi></li> };
    html! {
        <main class="room">
            <header class="bar">
                { icon_button("quiet", "home", "Home", home) }
                <h1>{ catalogue.view(&replay.game).map(|view| view.title) }{ " replay" }</h1>
            </header>
            <ul class="party" aria-label="Players">{ for (0..).zip(replay.names.clone()).map(chip) }</ul>
            <ReplayViewer {catalogue} {replay} />
        </main>
    }
}
