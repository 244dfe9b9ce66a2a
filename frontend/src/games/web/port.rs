//! The messages between the page and a game's frame. The scripts in `relay/src/serve/web` are their other end.

use gloo_events::EventListener;
use js_sys::{Array, Uint8Array};
use serde::Deserialize;
use serde_json::Value;
use stringphone_shared::room::Notes;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, HtmlIFrameElement, MessageEvent, Window};
use yew::{Callback, NodeRef};

use super::setup::Place;
use crate::browser::window;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromGame {
    /// A page of the game has begun to load.
    Hello,
    Update {
        text: String,
        #[serde(flatten)]
        notes: Notes,
    },
    Listen {
        after: u32,
    },
    Realtime {
        joined: bool,
    },
    #[serde(skip)]
    Cast(Vec<u8>),
    Finish {
        places: Vec<u8>,
    },
    Link {
        url: String,
    },
    Share {
        text: String,
        name: String,
        #[serde(skip)]
        file: Option<Blob>,
    },
    /// The game has called our script wrongly.
    Refuse {
        text: String,
    },
    Error {
        text: String,
    },
    /// A couch game's page has nothing on it outside this left, top, right and bottom.
    Painted {
        edges: [f64; 4],
    },
}

#[derive(Clone, PartialEq)]
pub struct Port {
    pub node: NodeRef,
    pub place: Place,
}

impl Port {
    pub fn to(game: &str) -> Self {
        Self { node: NodeRef::default(), place: Place::of(game) }
    }

    pub fn listen(&self, heard: Callback<FromGame>) -> EventListener {
        let (own, expected) = (self.node.clone(), self.place.origin.clone());
        EventListener::new(&window(), "message", move |event| {
            let event: &MessageEvent = event.unchecked_ref();
            let is_own = event.source().map(JsValue::from) == content(&own).map(JsValue::from);
            if is_own
                && event.origin() == expected
                && let Some(message) = read(event.data())
            {
                heard.emit(message);
            }
        })
    }

    pub fn tell(&self, message: Value) {
        self.post(&serde_json::to_string(&message).unwrap_or_default().into());
    }

    pub fn cast(&self, bytes: &[u8]) {
        self.post(&Uint8Array::from(bytes));
    }

    fn post(&self, message: &JsValue) {
        let _ = content(&self.node).map(|game| game.post_message(message, &self.place.origin));
    }
}

fn content(node: &NodeRef) -> Option<Window> {
    node.cast::<HtmlIFrameElement>()?.content_window()
}

fn read(data: JsValue) -> Option<FromGame> {
    if let Some(bytes) = data.dyn_ref::<Uint8Array>() {
        return Some(FromGame::Cast(bytes.to_vec()));
    }
    let parts: Array = data.dyn_into().ok()?;
    let json: Value = serde_json::from_slice(parts.get(0).as_string()?.as_bytes()).ok()?;
    Some(match FromGame::deserialize(&json).ok()? {
        FromGame::Share { text, name, .. } => {
            FromGame::Share { text, name, file: parts.get(1).dyn_into().ok() }
        }
        other => other,
    })
}
