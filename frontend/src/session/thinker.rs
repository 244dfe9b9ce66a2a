//! Has a worker think for computer players, so that the page never stalls. It is fetched on first use.

use gloo_events::EventListener;
use stringphone_shared::games::BotRequest;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker};
use yew::Callback;

use super::Signal;

#[derive(Clone, Debug, PartialEq)]
pub enum Thought {
    Ready,
    Answer(Option<String>),
    Failed,
}

/// Dropping it ends the worker.
pub struct Thinker {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Thinker {
    pub fn start(signals: &Callback<Signal>) -> Option<Self> {
        let worker = Worker::new("stringphone-bots_loader.js").ok()?;
        let (on_message, on_error) =
            (signals.reform(Signal::Thought), signals.reform(Signal::Thought));
        let listeners = [
            EventListener::new(&worker, "message", move |event| {
                let data = event.unchecked_ref::<MessageEvent>().data();
                on_message.emit(if data == true {
                    Thought::Ready
                } else {
                    Thought::Answer(data.as_string())
                });
            }),
            EventListener::new(&worker, "error", move |_| on_error.emit(Thought::Failed)),
        ];
        Some(Self { worker, _listeners: listeners })
    }

    /// Only once it is [`Ready`](Thought::Ready).
    pub fn ask(&self, request: &BotRequest) {
        let _ = self.worker.post_message(&serde_json::to_string(request).ok().into());
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
