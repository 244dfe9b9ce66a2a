//! Opens the store that `--store` names.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::backend::Store;
#[cfg(feature = "redis")]
use super::redis::Redis;
use super::sqlite::Sqlite;

#[cfg_attr(not(feature = "redis"), expect(dead_code))]
pub struct Settings {
    /// The address at which other relays reach this one.
    pub own_address: SocketAddr,
    pub room_expiry: Duration,
    /// The default store is in the folder of this name, within the user's data folder.
    pub folder: String,
    pub max_kb: u32,
}

/// Gives the store, unless it is `memory`, and what to call it in the log.
pub fn open(name: Option<&str>, settings: &Settings) -> Result<(Option<Box<dyn Store>>, String)> {
    let path = match name.map(str::trim) {
        Some(word) if word.eq_ignore_ascii_case("memory") => return Ok((None, "memory".into())),
        #[cfg(feature = "redis")]
        Some(url) if url.to_ascii_lowercase().starts_with("redis://") => {
            let store = Redis::open(url, settings.own_address, settings.room_expiry)?;
            // The URL may hold a password.
            return Ok((Some(Box::new(store)), "Redis".into()));
        }
        Some(url) if let Some((scheme, _)) = url.split_once("://") => {
            bail!("this build has no {scheme}:// store")
        }
        Some(path) => PathBuf::from(path),
        None => {
            let folder = dirs::data_dir()
                .context("this user has no data folder. Name a file with --store")?
                .join(&settings.folder);
            std::fs::create_dir_all(&folder).with_context(|| {
                format!("cannot create {}. Name a file with --store", folder.display())
            })?;
            folder.join("rooms.sqlite")
        }
    };
    let store = Sqlite::open(&path, settings.max_kb)
        .with_context(|| format!("cannot use the store {}", path.display()))?;
    Ok((Some(Box::new(store)), path.display().to_string()))
}
