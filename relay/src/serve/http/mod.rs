//! Serves the page over HTTP, and bridges its WebSockets to UDP.

mod accept;
pub mod admin;
mod assets;
mod bridge;
mod context;
mod device;
mod invite;
mod page;
mod pipe;
mod public_udp;
mod routes;
mod trust;

pub use accept::accept;
pub use context::Context;
pub use invite::{Links, secure_url};
pub use page::{Page, WebOrigin};
pub use public_udp::PublicUdp;
pub use routes::{redirector, router};
pub use trust::Trust;
