//! The page is built twice. A first visitor gets the light edition, which lacks chess's
//! tables, the lab, and hosting for others.
//! When it needs more it fetches the full one, which carries on from the address, as after a reload.

use std::cell::{Cell, OnceCell};

use gloo_events::EventListener;
use stringphone_shared::games::Game;
use yew::{Callback, Html};

use crate::app::App;
use crate::browser::route::Route;
use crate::browser::{document, offline, sound, window};
use crate::games::View;
use crate::lab;
use crate::session::{DeviceHost, Probe, Session, Signal};

const HANDOVER: &str = "stringphone-handover";

#[derive(Clone, Copy)]
pub struct Edition {
    pub views: &'static [View],
    pub extras: Option<Extras>,
}

/// The ways in to all that the light edition lacks, beside games.
#[derive(Clone, Copy)]
pub struct Extras {
    pub(crate) lab_page: fn(&Callback<Route>) -> Html,
    pub(crate) probe: fn() -> Box<dyn Probe>,
    pub(crate) host: Enter,
}

type Enter = fn(&Route, &Callback<Signal>) -> Option<Box<dyn Session>>;

pub const EXTRAS: Extras =
    Extras { lab_page: lab::page, probe: lab::probe, host: DeviceHost::enter };

thread_local! {
    static RUNNING: OnceCell<(Edition, &'static [Game])> = const { OnceCell::new() };
    static IS_FETCHING: Cell<bool> = const { Cell::new(false) };
}

impl Edition {
    /// Makes this the edition that the page's parts ask for their games.
    pub fn install(self) {
        let games = || {
            self.views
                .iter()
                .filter_map(|view| Some(view.code.as_ref()?.game.clone()))
                .collect::<Vec<_>>()
        };
        RUNNING.with(|running| _ = running.get_or_init(|| (self, games().leak())));
    }

    /// Shows the page, in place of the loading screen or of the other edition.
    pub fn start(self) {
        self.install();
        sound::start();
        offline::start();
        let _ = web_sys::Event::new(HANDOVER).map(|event| window().dispatch_event(&event));
        let old = document().get_element_by_id("app").expect("index.html has #app");
        // The other edition clears its own root up, in its own time.
        let root = document().create_element("div").expect("a document makes elements");
        root.set_id("app");
        let _ = old.replace_with_with_node_1(&root);
        let app = yew::Renderer::<App>::with_root(root).render();
        EventListener::once(&window(), HANDOVER, move |_| app.destroy()).forget();
    }
}

fn running() -> (Edition, &'static [Game]) {
    RUNNING.with(|running| *running.get().expect("an edition is installed first"))
}

pub fn views() -> &'static [View] {
    running().0.views
}

pub fn extras() -> Option<Extras> {
    running().0.extras
}

/// The games whose rules this edition has.
pub fn games() -> &'static [Game] {
    running().1
}

pub fn fetch_full() {
    if !IS_FETCHING.replace(true)
        && let (Ok(script), Some(body)) = (document().create_element("script"), document().body())
    {
        let _ = script.set_attribute("type", "module");
        let _ = script.set_attribute("src", "stringphone-full_loader.js");
        let _ = body.append_child(&script);
    }
}
