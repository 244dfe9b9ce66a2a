//! The page's end of the worker that thinks.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};
use yew::Callback;

use super::signal::WorkerEvent;
use crate::browser::document;

/// Dropping it ends the worker.
pub struct BotWorker {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl BotWorker {
    pub fn start(events: Callback<WorkerEvent>) -> Option<Self> {
        let (script, options) = (document().get_element_by_id("start")?, WorkerOptions::new());
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&script.get_attribute("src")?, &options).ok()?;
        let (on_message, on_error) = (events.clone(), events);
        let listeners = [
            EventListener::new(&worker, "message", move |event| {
                let data = event.unchecked_ref::<MessageEvent>().data();
                on_message.emit(match data.as_bool() {
                    Some(true) => WorkerEvent::Ready,
                    Some(false) => WorkerEvent::Failed,
                    None => WorkerEvent::Answer(data.as_string()),
                });
            }),
            EventListener::new(&worker, "error", move |_| on_error.emit(WorkerEvent::Failed)),
        ];
        Some(Self { worker, _listeners: listeners })
    }

    /// A request that comes before [`WorkerEvent::Ready`] is lost.
    pub fn ask(&self, request: &impl serde::Serialize) {
        let _ = self.worker.post_message(&serde_json::to_string(request).ok().into());
    }
}

impl Drop for BotWorker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
