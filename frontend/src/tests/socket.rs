use crate::session::Signal;
use crate::session::socket::Socket;
use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{recorder, until};

const RELAY: &str = "ws://relay.test/ws";
const HELLO: &[u8] = b"stringphone/1 hello";

#[wasm_bindgen_test]
async fn a_datagram_sent_while_connecting_goes_once_the_socket_opens() {
    let (signals, heard) = recorder();
    let socket = Socket::open(RELAY, &signals).unwrap();
    socket.send(HELLO.into());
    until(|| heard.borrow().len() == 2).await;
    assert!(
        matches!(&heard.borrow()[..], [Signal::SocketOpened, Signal::Datagram(bytes)] if bytes.starts_with(b"stringphone/1 welcome"))
    );

    socket.send(vec![0xFF; 1201]);
    until(|| heard.borrow().len() == 3).await;
    assert_eq!(
        heard.borrow()[2],
        Signal::Datagram(b"stringphone/1 error reason=too-large\n".into())
    );
}

#[wasm_bindgen_test]
async fn a_failed_upgrade_is_reported_as_a_close() {
    let (signals, heard) = recorder();
    let socket = Socket::open("ws://relay.test/healthz", &signals).unwrap();
    until(|| !heard.borrow().is_empty()).await;
    socket.send(HELLO.into());
    assert_eq!(*heard.borrow(), [Signal::SocketClosed]);
}

#[wasm_bindgen_test]
async fn nothing_is_heard_from_a_socket_that_was_dropped() {
    let (signals, heard) = recorder();
    let socket = Socket::open(RELAY, &signals).unwrap();
    socket.send(HELLO.into());
    until(|| heard.borrow().len() == 2).await;
    socket.send(HELLO.into());
    drop(socket);
    TimeoutFuture::new(200).await;
    assert_eq!(heard.borrow().len(), 2);
}
