//! The state that HTTP requests and WebSockets share.

use std::sync::Arc;
use std::time::Duration;

use ipnet::IpNet;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::invite::Links;
use super::page::Page;
use super::public_udp::PublicUdp;
use super::trust::Trust;
use crate::serve::admission::{Directory, Limiter};
use crate::serve::hosting::Queries;
use crate::serve::webrtc::Channels;

pub struct Context {
    pub page: Page,
    pub directory: Arc<Directory>,
    pub channels: Arc<Channels>,
    pub public_udp: PublicUdp,
    /// Who may read `/metrics`, besides this machine.
    pub metrics_readers: Vec<IpNet>,
    pub queries: Queries,
    pub limiter: Limiter,
    pub trust: Trust,
    pub links: Links,
    /// How long a client may stay silent, stop reading, or take over a request's headers.
    pub client_timeout: Duration,
    pub stopping: CancellationToken,
    /// Shutdown waits for these tasks, so that each WebSocket is closed with a reason.
    pub tasks: TaskTracker,
}
