//! Shows the screen that the address names.

use gloo_events::EventListener;
use yew::prelude::*;

use crate::browser::route::Route;
use crate::browser::window;
use crate::edition;
use crate::games::View;
use crate::parts::notice::fetching;
use crate::screens::{Home, Room, replay};
use crate::session::hosted_here;

pub struct App {
    route: Route,
    /// Counts navigations, so that each one gets a fresh screen.
    visits: u32,
    _history: EventListener,
}

impl Component for App {
    /// A route to go to, or none when the browser has gone Back or Forward by itself.
    type Message = Option<Route>;
    type Properties = ();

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
        let go = context.link().callback(Some);
        match self.route.clone() {
            Route::Home => html! { <Home {go} /> },
            route if edition::extras().is_none() && needs_full(&route) => fetching(),
            Route::Lab => {
                edition::extras().map(|extras| (extras.lab_page)(&go)).unwrap_or_default()
            }
            Route::Replay(story) => replay(story, &go),
            route => html! { <Room key={self.visits} {route} {go} /> },
        }
    }
}

fn needs_full(route: &Route) -> bool {
    let lacks_game = route.game().and_then(View::find).is_some_and(|view| view.code.is_none());
    lacks_game || matches!(route, Route::Lab | Route::Host(_)) || hosted_here(route).is_some()
}
