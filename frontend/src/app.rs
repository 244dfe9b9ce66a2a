//! Shows the screen that the address names, once it has fetched that screen's code.

use gloo_events::EventListener;
use js_sys::Reflect;
use stringphone_shared::games::Game;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::browser::chunk::Download;
use crate::browser::reload::reload_if_replaced;
use crate::browser::route::Route;
use crate::browser::{crash, document, history, offline, site, sound};
use crate::games::{Catalogue, View};
use crate::parts::notice::{button, notice};
use crate::screens::room::{Room, TableProps, table, tv_table};
use crate::screens::{dev_page, home_page, import_page, replay_screen};
use crate::session::{Config, Open, hosted_here, open_device, open_local, open_online};
use crate::{chunk, lab};

/// Shows the page, in place of the loading screen.
pub fn start(views: &'static [View]) {
    // Chrome may load a pasted link before anyone has opened it, which must not take a seat.
    if Reflect::get(&document(), &"prerendering".into()) == Ok(JsValue::TRUE) {
        return EventListener::once(&document(), "prerenderingchange", move |_| start(views))
            .forget();
    }
    sound::start();
    if offline::is_kept() {
        reload_if_replaced();
    }
    let views = if crash::has_just_happened() { &[] } else { views };
    let catalogue = Catalogue::new(views, site::read().as_ref());
    crash::explain_panics();
    // A browser that is too old has a notice in its place.
    let Some(root) = document().get_element_by_id("app") else { return };
    yew::Renderer::<App>::with_root_and_props(root, Props { catalogue }).render();
}

#[derive(PartialEq, Properties)]
struct Props {
    catalogue: Catalogue,
}

enum Message {
    Go(Box<Route>),
    /// The browser has gone Back or Forward by itself.
    Navigated,
    Fetched(Option<Html>),
}

struct App {
    screen: Html,
    /// Counts navigations, so that each one gets a fresh screen.
    visits: u32,
    download: Option<Download>,
    _history: EventListener,
}

impl Component for App {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        context.link().send_message(Message::Navigated);
        let history = history::on_navigation(context.link().callback(|()| Message::Navigated));
        Self { screen: Html::default(), visits: 0, download: None, _history: history }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (catalogue, link) = (context.props().catalogue, context.link());
        let go = link.callback(|route| Message::Go(Box::new(route)));
        let home = [button("Home", false, go.reform(|()| Route::Home))];
        match message {
            Message::Go(route) => {
                history::push(&route.query());
                link.send_message(Message::Navigated);
            }
            Message::Navigated => {
                self.visits += 1;
                self.screen = notice("One moment", "Fetching the pieces…", home);
                let fetch = move || Box::pin(screen(catalogue, Route::current(), go.clone())) as _;
                self.download = Some(Download::start(fetch, link.callback(Message::Fetched)));
            }
            Message::Fetched(Some(screen)) => self.screen = screen,
            Message::Fetched(None) => {
                let advice = "This part of the site is not on this device yet. Check your connection; this page keeps trying.";
                self.screen = notice("The download failed", advice, home);
            }
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! { <><key={self.visits}>{ self.screen.clone() }</></> }
    }
}

async fn screen(catalogue: Catalogue, route: Route, go: Callback<Route>) -> Option<Html> {
    let game = route.game().unwrap_or_default();
    catalogue.prefetch(game);
    let room = |open: Open, games: &'static [Game], layout: fn(TableProps) -> Html| {
        let (route, layout) = (route.clone(), Callback::from(layout));
        let is_local = matches!(route, Route::Local(..) | Route::PlayOn(..));
        let widest = catalogue.widest();
        let open = Callback::from(move |signals| open(&route, &Config { games, widest, signals }));
        html! { <Room {catalogue} {is_local} {open} {layout} go={&go} /> }
    };
    Some(match &route {
        Route::Home => {
            chunk!(home: fn(Catalogue, Callback<Route>) -> Html = home_page).await?(catalogue, go)
        }
        Route::Lab => chunk!(lab: fn(&Callback<Route>) -> Html = lab::page).await?(&go),
        Route::Dev(_, seats) => {
            let page = chunk!(dev: fn(Catalogue, &str, Option<u8>) -> Html = dev_page).await?;
            catalogue.fetch(game).await?;
            page(catalogue, game, *seats)
        }
        Route::Import => {
            catalogue.fetch_all().await?;
            chunk!(import: fn(Catalogue, &Callback<Route>) -> Html = import_page).await?(
                catalogue, &go,
            )
        }
        Route::Replay(replay) => {
            catalogue.fetch(game).await?;
            replay_screen(catalogue, replay.clone(), &go)
        }
        Route::Local(..) | Route::PlayOn(..) => {
            room(chunk!(hosting: Open = open_local).await?, catalogue.fetch(game).await?, table)
        }
        // The room's opener may choose any game later.
        _ if matches!(route, Route::Host(_)) || hosted_here(&route).is_some() => {
            room(chunk!(hosting: Open = open_device).await?, catalogue.fetch_all().await?, table)
        }
        Route::Tv(_) => {
            room(open_online, &[], chunk!(tv: fn(TableProps) -> Html = tv_table).await?)
        }
        _ => room(open_online, &[], table),
    })
}
