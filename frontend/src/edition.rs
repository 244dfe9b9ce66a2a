//! The page is built in several editions. A first visitor gets a light one, which is a guest for a few games
//! and no more. When it needs another game, a host or the lab, it fetches the full edition, which carries on
//! from the address, as after a reload.

use gloo_events::EventListener;
use js_sys::Reflect;
use wasm_bindgen::JsValue;

use crate::app::{App, Props};
use crate::browser::{crash, document, offline, site, sound, window};
use crate::games::{Catalogue, View};
use crate::lab;
use crate::screens::room::tv_table;
use crate::screens::{Extras, dev_page, import_page};
use crate::session::{DeviceHost, Local, new_fast_path};
use crate::worker::start_computers;

/// An edition sends this event as it starts, so that the one before it stops.
const HANDOVER: &str = "stringphone-handover";

#[derive(Clone, Copy)]
pub struct Edition {
    pub views: &'static [View],
    pub extras: Option<Extras>,
}

pub const EXTRAS: Extras = Extras {
    lab_page: lab::page,
    dev_page,
    import_page,
    play_on: |game, replay, ply, is_afresh, config| {
        Some(Box::new(Local::play_on(game, replay, ply, is_afresh, config)?))
    },
    tv_table,
    new_probe: lab::new_probe,
    new_fast_path,
    enter_hosted: DeviceHost::enter,
    enter_local: |game, opponents, config| Box::new(Local::enter(game, opponents, config)),
    start_local: |game, opponents, config| Box::new(Local::start(game, opponents, config)),
};

/// Starts the page, with views for some of the site's games. Every other game gets a plain board.
///
/// The page starts the same program again as a worker, in which computer players think.
pub fn start(views: &[View]) {
    let views = views.to_vec().leak();
    match web_sys::window() {
        Some(_) => Edition { views, extras: Some(EXTRAS) }.start(),
        None => start_computers(Catalogue::new(views, None).games),
    }
}

/// Starts a smaller page, which is only a guest. When it needs more, it fetches `stringphone-full`,
/// a program that calls [`start`].
pub fn start_light(views: &'static [View]) {
    Edition { views, extras: None }.start();
}

impl Edition {
    /// Shows the page, in place of the loading screen or of the other edition.
    pub fn start(self) {
        // Chrome may load a pasted link before anyone has opened it, which must not take a seat.
        if Reflect::get(&document(), &"prerendering".into()) == Ok(JsValue::TRUE) {
            return EventListener::once(&document(), "prerenderingchange", move |_| self.start())
                .forget();
        }
        sound::start();
        offline::start();
        let _ = web_sys::Event::new(HANDOVER).map(|event| window().dispatch_event(&event));
        let old = document().get_element_by_id("app").expect("index.html has #app");
        // The other edition empties its root later, so this one needs a root of its own.
        let root = document().create_element("div").expect("a document makes elements");
        root.set_id("app");
        let _ = old.replace_with_with_node_1(&root);
        let views = if crash::has_just_happened() { &[] } else { self.views };
        let props =
            Props { catalogue: Catalogue::new(views, site::read().as_ref()), extras: self.extras };
        crash::explain_panics();
        let app = yew::Renderer::<App>::with_root_and_props(root, props).render();
        EventListener::once(&window(), HANDOVER, move |_| app.destroy()).forget();
    }
}
