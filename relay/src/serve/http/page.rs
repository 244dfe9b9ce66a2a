//! The web app's files, with this site's name and games written into them.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use base64::prelude::*;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use stringphone_shared::games::Game;

/// All of it lives as long as the program. A compressed form that is empty does not exist.
#[derive(Clone, Copy)]
pub struct Asset {
    pub name: &'static str,
    pub mime: &'static str,
    pub etag: &'static str,
    pub plain: &'static [u8],
    pub gzip: &'static [u8],
    pub brotli: &'static [u8],
}

/// The page's files, which `build.rs` has embedded.
static BUILT_IN: &[Asset] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

pub struct Page {
    pub assets: Vec<Asset>,
    /// The Content-Security-Policy.
    pub policy: String,
}

impl Page {
    pub fn new(folder: Option<&Path>, name: &str, games: &[Game]) -> Result<Self> {
        let mut assets = match folder {
            Some(folder) => read(folder)
                .with_context(|| format!("cannot read the page in {}", folder.display()))?,
            None => BUILT_IN.to_vec(),
        };
        let text = |name| {
            Some(String::from_utf8_lossy(assets.iter().find(|asset| asset.name == name)?.plain))
        };
        let (Some(index), Some(manifest)) = (text("index.html"), text("manifest.json")) else {
            return Ok(Self { assets: Vec::new(), policy: String::new() });
        };
        let games: Vec<_> = games.iter().map(describe).collect();
        // `page` tells a page that is open whether the relay still serves that one.
        let site = json!({"name": name, "games": games, "page": fingerprint(&index)})
            .to_string()
            .replace('<', "\\u003c");
        let escaped = name.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
        let index = (index
            .replace(">Stringphone<", &format!(">{escaped}<"))
            .replace("=\"Stringphone\"", &format!("=\"{escaped}\"")))
        .replace(
            "</head>",
            &format!(r#"<script id="site" type="application/json">{site}</script></head>"#),
        );
        let manifest = manifest.replace("\"Stringphone\"", &json!(name).to_string());
        let policy = policy(&index);
        for (name, text) in
            [("index.html", index), ("manifest.json", manifest), ("site.json", site)]
        {
            assets.retain(|asset| asset.name != name);
            assets.push(Asset {
                gzip: gzip(&text, Compression::best()).leak(),
                ..Asset::new(name, text.into())
            });
        }
        Ok(Self { assets, policy })
    }
}

pub fn gzip(text: &str, effort: Compression) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), effort);
    encoder
        .write_all(text.as_bytes())
        .and_then(|()| encoder.finish())
        .expect("memory can be written")
}

impl Asset {
    fn new(name: &'static str, plain: Vec<u8>) -> Self {
        let mime = mime_guess::from_path(name).first_raw().unwrap_or("application/octet-stream");
        let etag = format!("W/\"{}\"", fingerprint(&plain)).leak();
        Self { name, mime, etag, plain: plain.leak(), gzip: &[], brotli: &[] }
    }
}

fn read(folder: &Path) -> Result<Vec<Asset>> {
    std::fs::metadata(folder.join("index.html")).context("it has no index.html")?;
    let mut assets = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        if entry.path().is_file() {
            assets.push(Asset::new(
                entry.file_name().to_string_lossy().into_owned().leak(),
                std::fs::read(entry.path())?,
            ));
        }
    }
    Ok(assets)
}

fn describe(game: &Game) -> Value {
    json!({
        "id": game.id, "title": game.title, "seats": [game.seats.start(), game.seats.end()], "help": game.help,
        "real_time": game.is_real_time(), "turns": game.has_turns(), "options": game.options, "version": game.version,
    })
}

fn fingerprint(content: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(content))
}

/// The inline scripts are allowed by their hashes. Yew sets styles as attributes.
fn policy(index: &str) -> String {
    let scripts = index
        .split("<script")
        .skip(1)
        .filter_map(|tag| tag.split_once('>')?.1.split_once("</script>"));
    let hashes: String = scripts
        .map(|(script, _)| format!(" 'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(script))))
        .collect();
    format!(
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'{hashes}; style-src 'unsafe-inline'; \
        base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
}
