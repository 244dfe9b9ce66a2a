//! A couch game runs on one shared screen, and each phone is a controller.

mod holders;
mod phone;
mod screen;
mod touchpad;

use std::sync::Arc;

use stringphone_shared::room::{Snapshot, Status};
use yew::prelude::*;

use crate::browser::route::Route;
use crate::browser::url::base_url;
use crate::parts::art::{icon, logo};
use crate::parts::invite::Invite;
use crate::session::{Action, Feed};
use phone::Phone;
use screen::Screen;

pub fn board(room: &Arc<Snapshot>, feed: Feed, act: Callback<Action>) -> Html {
    let (is_screen, runner) =
        (room.member(room.you).is_some_and(|own| own.screen), holders::screen(room));
    let content = match runner {
        _ if room.current.status != Status::Playing => {
            return html! { <div class="stage">{ logo() }</div> };
        }
        Some(runner) if runner.id == room.you => {
            html! { <Screen room={room.clone()} {feed} {act} /> }
        }
        _ if is_screen => card(
            "Another screen has the game",
            html! { <p>{ "If that one is closed, this one takes over after a few seconds." }</p> },
        ),
        Some(runner) if runner.present => html! { <Phone room={room.clone()} {act} /> },
        _ => card("This game needs a shared screen", ways_to_a_screen(room)),
    };
    html! { <><style>{ include_str!("style.css") }</style>{ content }</> }
}

fn card(title: &str, content: Html) -> Html {
    html! { <div class="stage couch-note"><div class="card"><h2>{ title }</h2>{ content }</div></div> }
}

fn ways_to_a_screen(room: &Snapshot) -> Html {
    let path = Route::Tv(room.room.to_string()).query();
    html! {
        if room.locked {
            <p>{ "The room is locked. Once it is unlocked, a TV or a laptop can come in." }</p>
        } else {
            <p>{ "Open this link on a TV or a laptop. The game runs there, and your phones are its controllers." }</p>
            <Invite label="TV link" path={path.clone()} qr=false />
            <a class="button" href={base_url() + &path}>{ icon("screen") }{ "Use this device as the screen" }</a>
        }
    }
}
