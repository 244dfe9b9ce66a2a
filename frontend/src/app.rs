//! Shows the screen that the address names.

use gloo_events::EventListener;
use yew::prelude::*;

use crate::browser::route::Route;
use crate::browser::window;
use crate::games::Catalogue;
use crate::parts::notice::fetching;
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
    /// It is the route to go to, or `None` when the browser has gone Back or Forward by itself.
    type Message = Option<Route>;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let link = context.link().clone();
        let history = EventListener::new(&window(), "popstate", move |_| link.send_message(None));
        Self { route: Route::current(), visits: 0, _history: history }
    }

    fn update(&mut self, _: &Context<Self>, destination: Option<Route>) -> bool {
        if let Some(route) = destination {
            route.push();
        }
        self.route = Route::current();
        self.visits += 1;
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { catalogue, extras } = *context.props();
        let go = context.link().callback(Some);
        match self.route.clone() {
            Route::Home => html! { <Home {catalogue} {go} /> },
            route if extras.is_none() && needs_full_edition(&route, catalogue) => fetching(),
            Route::Lab => extras.map(|extras| (extras.lab_page)(&go)).unwrap_or_default(),
            Route::Replay(replay) => replay_screen(catalogue, replay, &go),
            route => html! { <Room key={self.visits} {catalogue} {extras} {route} {go} /> },
        }
    }
}

fn needs_full_edition(route: &Route, catalogue: Catalogue) -> bool {
    route.game().is_some_and(|game| catalogue.needs_full_edition(game))
        || matches!(route, Route::Lab | Route::Host(_))
        || hosted_here(route).is_some()
}
