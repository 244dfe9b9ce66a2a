//! Opens a store.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result};

use super::backend::Store;
use super::place::Place;
use super::sqlite::Sqlite;

#[cfg_attr(not(feature = "redis"), expect(dead_code))]
pub struct Settings {
    /// The address at which other relays reach this one.
    pub own_address: SocketAddr,
    pub room_expiry: Duration,
    pub max_kb: u32,
    pub accepts_redis_loss: bool,
}

/// Gives the store, unless it is the memory, and what to call it in the log.
pub fn open(place: &Place, settings: &Settings) -> Result<(Option<Box<dyn Store>>, String)> {
    Ok(match place {
        Place::Memory => (None, "memory".into()),
        Place::File(path) => {
            let store = Sqlite::open(path, settings.max_kb)
                .with_context(|| format!("cannot use the store {}", path.display()))?;
            (Some(Box::new(store)), path.display().to_string())
        }
        #[cfg(feature = "redis")]
        Place::Redis(url) => (
            Some(Box::new(super::redis::Redis::open(
                url,
                settings.own_address,
                settings.room_expiry,
                settings.accepts_redis_loss,
            )?)),
            "Redis".into(),
        ),
        #[cfg(not(feature = "redis"))]
        Place::Redis(_url) => anyhow::bail!("this build has no Redis store"),
    })
}
