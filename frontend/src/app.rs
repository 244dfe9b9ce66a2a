//! Shows the screen that the address names.

use gloo_events::EventListener;
use yew::prelude::*;

use crate::browser::history;
use crate::browser::route::Route;
use crate::games::Catalogue;
use crate::parts::fetching::Fetching;
use crate::screens::{Extras, Home, Room, replay_screen};
use crate::session::hosted_here;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub catalogue: Catalogue,
    pub extras: Option<Extras>,
}

pub struct App {
    route: Route,
    /// Counts navigations, so that each one gets a fresh screen.
    visits: u32,
    _history: EventListener,
}

impl Component for App {
    /// The route to go to, or `None` when the browser has gone Back or Forward by itself.
    type Message = Option<Route>;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let history = history::on_navigation(context.link().callback(|()| None));
        Self { route: Route::current(), visits: 0, _history: history }
    }

    fn update(&mut self, _: &Context<Self>, destination: Option<Route>) -> bool {
        if let Some(route) = destination {
            history::push(&route.query());
        }
        self.route = Route::current();
        self.visits += 1;
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { catalogue, extras } = *context.props();
        let go = context.link().callback(Some);
        match self.route.clone() {
            Route::Home => html! { <Home {catalogue} is_light={extras.is_none()} {go} /> },
            route if extras.is_none() && needs_full_edition(&route, catalogue) => {
                html! { <Fetching go_home={go.reform(|()| Route::Home)} /> }
            }
            Route::Lab => extras.map(|extras| (extras.lab_page)(&go)).unwrap_or_default(),
            Route::Dev(game, seats) => {
                extras.map(|extras| (extras.dev_page)(catalogue, game, seats)).unwrap_or_default()
            }
            Route::Import => {
                extras.map(|extras| (extras.import_page)(catalogue, &go)).unwrap_or_default()
            }
            Route::Replay(replay) => replay_screen(catalogue, replay, &go),
            route => html! { <Room key={self.visits} {catalogue} {extras} {route} {go} /> },
        }
    }
}

fn needs_full_edition(route: &Route, catalogue: Catalogue) -> bool {
    route.game().is_some_and(|game| catalogue.needs_full_edition(game))
        || matches!(
            route,
            Route::Lab
                | Route::Import
                | Route::PlayOn(..)
                | Route::Tv(_)
                | Route::Dev(..)
                | Route::Host(_)
                | Route::Local(..)
        )
        || hosted_here(route).is_some()
}
