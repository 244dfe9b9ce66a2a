//! Computer players choose their moves in a web worker, so that the page never stalls. The worker
//! is fetched on first use.

use gloo_events::EventListener;
use stringphone_shared::games::BotRequest;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker};
use yew::Callback;

use super::signal::{Signal, WorkerEvent};

/// Dropping it ends the worker.
pub struct BotWorker {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl BotWorker {
    pub fn start(signals: &Callback<Signal>) -> Option<Self> {
        let worker = Worker::new("stringphone-bots_loader.js").ok()?;
        let (on_message, on_error) =
            (signals.reform(Signal::BotWorker), signals.reform(Signal::BotWorker));
        let listeners = [
            EventListener::new(&worker, "message", move |event| {
                let data = event.unchecked_ref::<MessageEvent>().data();
                on_message.emit(if data == true {
                    WorkerEvent::Ready
                } else {
                    WorkerEvent::Answer(data.as_string())
                });
            }),
            EventListener::new(&worker, "error", move |_| on_error.emit(WorkerEvent::Failed)),
        ];
        Some(Self { worker, _listeners: listeners })
    }

    /// Call this only after [`WorkerEvent::Ready`], or the request is lost.
    pub fn ask(&self, request: &BotRequest) {
        let _ = self.worker.post_message(&serde_json::to_string(request).ok().into());
    }
}

impl Drop for BotWorker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
