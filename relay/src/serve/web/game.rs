//! One installed web game.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, RwLock};

use anyhow::{Context, Result, ensure};
use axum::body::Bytes;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use stringphone_shared::games::{Game, Info};
use tokio::sync::Mutex;

use super::files::{self, Files, Listing};
use super::manifest::Manifest;
use super::served::Served;

const MAX_ID: usize = 40;
const MAX_TITLE: usize = 40;
/// An icon is kept with the page, for use with no network.
const MAX_ICON: usize = 300_000;

pub struct WebGame {
    pub game: Game,
    /// What the page needs to know besides the game's `Info`.
    pub details: Value,
    /// The icon's address on the page's origin, and its bytes.
    pub icon: Option<(String, Bytes)>,
    path: PathBuf,
    files: RwLock<HashMap<String, Arc<Served>>>,
    listing: Mutex<Listing>,
}

impl WebGame {
    pub fn open(path: &Path) -> Result<Self> {
        let whole = path.canonicalize()?;
        let name = if path.file_name().is_some() { path } else { &whole };
        let name = if whole.is_dir() { name.file_name() } else { name.file_stem() };
        let name = name.unwrap_or_default().to_string_lossy();
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        let id = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_lowercase();
        ensure!(
            (1..=MAX_ID).contains(&id.len()),
            "its name needs from 1 to {MAX_ID} of the letters a to z, or digits"
        );

        let listing = files::list(path)?;
        let files = files::read(path, &listing)?;
        let manifest = files.get("manifest.toml").map_or(&[][..], |bytes| bytes);
        let manifest =
            Manifest::parse(str::from_utf8(manifest).context("manifest.toml is not in UTF-8")?)?;
        ensure!(files.contains_key(&manifest.entry), "it has no {}", manifest.entry);
        let icon = ["png", "jpg"].iter().find_map(|kind| {
            let bytes =
                files.get(&format!("icon.{kind}")).filter(|bytes| bytes.len() <= MAX_ICON)?;
            Some((format!("icon-of-{id}.{kind}"), bytes.clone()))
        });
        let title: String =
            manifest.name.as_deref().unwrap_or(&name).chars().take(MAX_TITLE).collect();
        let details = json!({
            "entry": manifest.entry, "blurb": manifest.blurb, "source": manifest.source_code_url,
            "controllers": manifest.controllers, "icon": icon.as_ref().map(|(address, _)| address),
        });
        let info = Info::web(id.leak(), title.leak(), manifest.seats, version(&files));
        Ok(Self {
            game: Game::web(Info { controllers: manifest.controllers.len() as u8, ..info }),
            details,
            icon,
            path: path.into(),
            files: RwLock::new(served(files)),
            listing: Mutex::new(listing),
        })
    }

    pub fn file(&self, name: &str) -> Option<Arc<Served>> {
        self.files.read().expect("nothing panics under this lock").get(name).cloned()
    }

    /// Reads the files again if they have been edited. Until they can be read, the old ones are served.
    pub async fn refresh(self: Arc<Self>) {
        // The lock keeps callers from taking a thread each.
        let (mut listing, game) = (self.listing.lock().await, self.clone());
        let old = listing.clone();
        let read = tokio::task::spawn_blocking(move || {
            let new = files::list(&game.path)?;
            if new != old {
                let files = served(files::read(&game.path, &new)?);
                *game.files.write().expect("nothing panics under this lock") = files;
            }
            anyhow::Ok(new)
        });
        match read.await.map_err(Into::into).flatten() {
            Ok(new) => *listing = new,
            Err(error) if !listing.is_empty() => {
                listing.clear();
                tracing::warn!("cannot read the web game {} again: {error:#}", self.path.display());
            }
            Err(_) => {}
        }
    }
}

fn served(files: Files) -> HashMap<String, Arc<Served>> {
    files
        .into_iter()
        .map(|(name, bytes)| (name.clone(), Served::new(&name, bytes).into()))
        .collect()
}

/// Any change to a game may change what its updates mean, so its files' hash is its version.
fn version(files: &Files) -> u32 {
    let mut hash = Sha256::new();
    for (name, bytes) in files {
        hash.update(format!("{name} {}\n", bytes.len()));
        hash.update(bytes);
    }
    let [a, b, c, d, ..] = <[u8; 32]>::from(hash.finalize());
    u32::from_be_bytes([a, b, c, d]) >> 1
}
