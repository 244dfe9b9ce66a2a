//! The page is built twice. A first visitor gets the light edition, which is a guest and no more:
//! it lacks the host, chess and the lab. When it needs one of those it fetches the full edition, which carries
//! on from the address, as after a reload.

use gloo_events::EventListener;
use js_sys::Reflect;
use wasm_bindgen::JsValue;

use crate::app::{App, Props};
use crate::browser::{document, offline, sound, window};
use crate::games::{Catalogue, View};
use crate::lab;
use crate::screens::Extras;
use crate::session::{DeviceHost, Local};

/// An edition sends this event as it starts, so that the one before it stops.
const HANDOVER: &str = "stringphone-handover";

#[derive(Clone, Copy)]
pub struct Edition {
    pub views: &'static [View],
    pub extras: Option<Extras>,
}

pub const EXTRAS: Extras = Extras {
    lab_page: lab::page,
    new_probe: lab::new_probe,
    enter_hosted: DeviceHost::enter,
    enter_local: |game, opponents, config| Box::new(Local::enter(game, opponents, config)),
    start_local: |game, opponents, config| Box::new(Local::start(game, opponents, config)),
};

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
        let props = Props { catalogue: Catalogue::new(self.views), extras: self.extras };
        let app = yew::Renderer::<App>::with_root_and_props(root, props).render();
        EventListener::once(&window(), HANDOVER, move |_| app.destroy()).forget();
    }
}
