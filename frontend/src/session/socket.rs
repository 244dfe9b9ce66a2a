//! The browser's physical layer: one WebSocket frame for each datagram.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::EventListener;
use js_sys::{Reflect, Uint8Array};
use wasm_bindgen::JsCast;
use web_sys::{BinaryType, MessageEvent, WebSocket};
use yew::Callback;

use super::signal::Signal;
use crate::browser::window;

/// This many bytes may wait in a stalled socket. Further datagrams are dropped, as by a router.
const MAX_BUFFERED: u32 = 32 * 1024;

/// Dropping it closes the socket, and nothing more is heard from it.
pub struct Socket {
    socket: WebSocket,
    /// The last datagram sent while connecting waits here, so that a hello need not be resent.
    queued: Rc<Cell<Option<Vec<u8>>>>,
    _listeners: [EventListener; 3],
}

impl Socket {
    /// Starts to connect, unless the browser forbids the address.
    pub fn open(url: &str, signals: &Callback<Signal>) -> Option<Self> {
        let socket = take_early_socket(url).or_else(|| WebSocket::new(url).ok())?;
        socket.set_binary_type(BinaryType::Arraybuffer);
        let queued = Rc::new(Cell::new(None::<Vec<u8>>));

        let (opened, waiting) = (socket.clone(), queued.clone());
        let (on_open, on_message, on_close) = (signals.clone(), signals.clone(), signals.clone());
        let listeners = [
            EventListener::new(&socket, "open", move |_| {
                if let Some(datagram) = waiting.take() {
                    let _ = opened.send_with_u8_array(&datagram);
                }
                on_open.emit(Signal::SocketOpened);
            }),
            EventListener::new(&socket, "message", move |event| {
                if let Ok(buffer) =
                    event.unchecked_ref::<MessageEvent>().data().dyn_into::<js_sys::ArrayBuffer>()
                {
                    on_message.emit(Signal::Datagram(Uint8Array::new(&buffer).to_vec()));
                }
            }),
            // A close follows every error.
            EventListener::new(&socket, "close", move |_| on_close.emit(Signal::SocketClosed)),
        ];
        Some(Self { socket, queued, _listeners: listeners })
    }

    pub fn is_open(&self) -> bool {
        self.socket.ready_state() == WebSocket::OPEN
    }

    pub fn is_connecting(&self) -> bool {
        self.socket.ready_state() == WebSocket::CONNECTING
    }

    /// Sends a datagram, or loses it.
    pub fn send(&self, datagram: Vec<u8>) {
        match self.socket.ready_state() {
            WebSocket::CONNECTING => self.queued.set(Some(datagram)),
            WebSocket::OPEN if self.socket.buffered_amount() < MAX_BUFFERED => {
                let _ = self.socket.send_with_u8_array(&datagram);
            }
            _ => {}
        }
    }
}

/// Takes over the socket that `script/early.js` has opened, if it leads to this address.
fn take_early_socket(url: &str) -> Option<WebSocket> {
    let socket: WebSocket = Reflect::get(&window(), &"earlySocket".into()).ok()?.dyn_into().ok()?;
    Reflect::delete_property(&window(), &"earlySocket".into()).ok()?;
    match socket.url() == url && socket.ready_state() <= WebSocket::OPEN {
        true => Some(socket),
        false => socket.close().ok().and(None),
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = self.socket.close();
    }
}
