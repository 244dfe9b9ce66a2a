//! Accepts TCP connections. `axum::serve` would neither count them nor time a half-sent request.

use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tokio_rustls::TlsAcceptor;

use super::context::Context;
use crate::serve::admission::RequestPermit;

/// The most that the kernel holds for a client that does not read.
const SEND_BUFFER: usize = 64 * 1024;
const MAX_HEADERS: usize = 32 * 1024;
/// After so many client time-outs a connection takes no further request. It does not apply to a WebSocket.
const MAX_LIFE: u32 = 10;

const FULL: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 5\r\nConnection: close\r\n\
    Content-Length: 39\r\n\r\nThe relay is full. Try again in a bit.\n";

/// Who a request came from.
#[derive(Clone)]
pub struct Client {
    pub address: SocketAddr,
    /// The address of ours that it called.
    pub called: IpAddr,
    /// A WebSocket that is being refused keeps this, so that its socket is still counted.
    pub _permit: Arc<RequestPermit>,
}

pub async fn accept(
    listener: TcpListener,
    tls: Option<TlsAcceptor>,
    router: Router,
    context: Arc<Context>,
) {
    while let Some(accepted) = context.stopping.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, address)) => {
                let called = stream.local_addr().unwrap_or(address).ip().to_canonical();
                match context
                    .limiter
                    .enter_request(address.ip(), context.trust.is_proxy(address.ip()))
                {
                    Some(permit) => drop(tokio::spawn(open_connection(
                        stream,
                        tls.clone(),
                        Client { address, called, _permit: Arc::new(permit) },
                        router.clone(),
                        context.clone(),
                    ))),
                    None if tls.is_some() => {}
                    None => drop(SockRef::from(&stream).send(FULL)),
                }
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

async fn open_connection(
    stream: TcpStream,
    tls: Option<TlsAcceptor>,
    client: Client,
    router: Router,
    context: Arc<Context>,
) {
    // With Nagle's algorithm a move can wait 40 ms for the ack of the last one.
    if let Err(error) =
        stream.set_nodelay(true).and(SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER))
    {
        tracing::debug!(%error, "cannot tune a connection");
    }
    let mut stream = Box::pin(TimeoutWriter::new(stream));
    stream.as_mut().set_timeout_pinned(Some(context.client_timeout));
    match tls {
        None => serve(stream, client, router, context).await,
        // It is boxed, or every plain connection would pay for its size.
        Some(tls) => {
            Box::pin(async move {
                if let Ok(Ok(stream)) = timeout(context.client_timeout, tls.accept(stream)).await {
                    serve(stream, client, router, context).await;
                }
            })
            .await
        }
    }
}

async fn serve(
    stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
    client: Client,
    router: Router,
    context: Arc<Context>,
) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<_>| {
        request.extensions_mut().insert(client.clone());
        router.call(request)
    });
    let mut builder = http1::Builder::new();
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(context.client_timeout)
        .max_buf_size(MAX_HEADERS);
    let mut connection =
        pin!(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if timeout(context.client_timeout * MAX_LIFE, connection.as_mut()).await.is_err() {
        // A download that is under way goes on to its end.
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}
