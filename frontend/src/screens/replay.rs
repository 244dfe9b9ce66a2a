//! A replay link, opened.

use yew::prelude::*;

use crate::browser::route::Route;
use crate::browser::story::Story;
use crate::games::View;
use crate::parts::art::{badge, icon_button};
use crate::parts::notice::{button, notice};
use crate::parts::replay::{Replay, play_to};

pub fn replay(story: Option<Story>, go: &Callback<Route>) -> Html {
    let home = go.reform(|()| Route::Home);
    let Some(story) = story.filter(|story| play_to(story, usize::MAX).is_some()) else {
        let advice =
            "It may have been cut short, or be from a newer Stringphone. Ask for the whole link.";
        return notice("That replay cannot be played", advice, [button("Home", false, home)]);
    };
    let chip = |(seat, name)| html! { <li class="chip">{ badge(stringphone_shared::games::Seat(seat)) }<bdi>{ name }</bdi></li> };
    html! {
        <main class="room">
            <header class="bar">
                { icon_button("quiet", "home", "Home", home) }
                <h1>{ View::find(&story.game).map(|view| view.title) }{ " replay" }</h1>
            </header>
            <ul class="party" aria-label="Players">{ for (0..).zip(story.names.clone()).map(chip) }</ul>
            <Replay {story} />
        </main>
    }
}
