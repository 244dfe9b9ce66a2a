//! With the feature `trace`, the program shows no page. It gives `scripts/trace.mjs` each game's trace, which
//! the site's test then compares with the server's.

use std::pin::pin;
use std::task::{Context, Waker};

use stringphone_shared::kit::trace;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::games::{Code, View};

#[wasm_bindgen]
extern "C" {
    fn take_trace(line: &str);
}

pub fn start(views: &[View]) {
    for view in views {
        // A page that is built whole has every chunk at once.
        let _ = pin!(view.fetch()).poll(&mut Context::from_waker(Waker::noop()));
        let Some(Code { game, .. }) = view.code() else { continue };
        trace(game).for_each(|state| take_trace(&format!("{} {state}\n", game.info.id)));
    }
}
