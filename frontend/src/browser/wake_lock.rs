//! Keeps the screen on, where the browser offers that.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use js_sys::{Function, Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{document, window};

/// Dropping it lets the screen sleep.
pub struct WakeLock {
    _listeners: [EventListener; 2],
}

struct Sentinel(JsValue);

impl WakeLock {
    pub fn acquire() -> Self {
        let sentinel = Rc::new(RefCell::new(None::<Sentinel>));
        let renew = move || {
            let sentinel = sentinel.clone();
            if sentinel.borrow().as_ref().is_none_or(Sentinel::is_released) {
                spawn_local(async move { drop(sentinel.replace(request().await)) });
            }
        };
        renew();
        // The browser takes the lock back whenever the page is hidden, and WebKit gives it only after a tap.
        let listen = |event| {
            let renew = renew.clone();
            EventListener::new(&document(), event, move |_| renew())
        };
        Self { _listeners: ["visibilitychange", "pointerup"].map(listen) }
    }
}

async fn request() -> Option<Sentinel> {
    let locks = Reflect::get(&window().navigator(), &"wakeLock".into()).ok()?;
    call(&locks, "request")?.await.ok().map(Sentinel)
}

impl Sentinel {
    fn is_released(&self) -> bool {
        Reflect::get(&self.0, &"released".into()) == Ok(JsValue::TRUE)
    }
}

impl Drop for Sentinel {
    fn drop(&mut self) {
        call(&self.0, "release");
    }
}

/// Calls a method by name, because web-sys marks the Wake Lock API as unstable.
fn call(target: &JsValue, method: &str) -> Option<JsFuture> {
    let method: Function = Reflect::get(target, &method.into()).ok()?.dyn_into().ok()?;
    Some(method.call1(target, &"screen".into()).ok()?.unchecked_into::<Promise>().into())
}
