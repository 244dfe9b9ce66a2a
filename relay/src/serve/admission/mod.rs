//! Decides who may connect, and where their datagrams go.

mod directory;
mod limiter;

pub use directory::Directory;
pub use limiter::{ConnectionPermit, Limiter, Quotas, RequestPermit};
