//! The web app's files, with this site's name and games written into them.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use base64::prelude::*;
use flate2::Compression;
use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};
use stringphone_shared::games::Game;

use crate::serve::encoding::{fingerprint, gzip};
use crate::serve::web::WebGame;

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

/// The games' own files keep their addresses, and are fetched only when a view asks for them.
pub const GAME_FILES: &str = "assets/";

/// The page's files, which `build.rs` has embedded.
static BUILT_IN: &[Asset] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// Where players' browsers find the web games.
#[derive(Clone, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum WebOrigin {
    Url(String),
    /// This port, at whichever name the page was opened.
    Port(u16),
}

#[derive(Default)]
pub struct Page {
    pub assets: Vec<Asset>,
    /// The page with nothing preloaded, from which an invite's is made.
    pub bare: String,
    /// The Content-Security-Policy, but for the frames that it allows.
    policy: String,
    web_origin: Option<WebOrigin>,
    /// Each game's id with the name of its chunk, where that is not the id.
    chunks: Vec<(&'static str, &'static str)>,
}

impl Page {
    pub fn new(
        folder: Option<&Path>,
        name: &str,
        games: &[Game],
        web_games: &[Arc<WebGame>],
        web_origin: Option<WebOrigin>,
    ) -> Result<Self> {
        let mut assets = match folder {
            Some(folder) => read(folder)
                .with_context(|| format!("cannot read the page in {}", folder.display()))?,
            None => BUILT_IN.to_vec(),
        };
        let describe = |game: &Game| {
            let mut json = json!(game.info);
            if let Some(web) = web_games.iter().find(|web| web.game.info.id == game.info.id) {
                json["web"] = web.details.clone();
            }
            json
        };
        let mut site = json!({"name": name, "games": Vec::from_iter(games.iter().map(describe)), "web": web_origin});
        let icons = web_games.iter().filter_map(|web| web.icon.clone());
        assets.extend(icons.map(|(name, bytes)| Asset::new(name.leak(), bytes.into())));
        let etags: Vec<_> = assets.iter().map(|asset| asset.etag).collect();
        let release = fingerprint((etags, site.to_string()));
        site["release"] = json!(release);
        let site = site.to_string().replace('<', "\\u003c");

        let mut take = |name| {
            let asset = assets.extract_if(.., |asset| asset.name == name).next()?;
            Some(String::from_utf8_lossy(asset.plain))
        };
        let (Some(index), Some(manifest), Some(worker)) =
            (take("index.html"), take("manifest.json"), take("offline.js"))
        else {
            return Ok(Self::default());
        };
        // Code from two releases must never meet. The pictures keep the addresses that installed apps and chat apps know.
        for asset in &mut assets {
            if !asset.name.starts_with(GAME_FILES)
                && ![".png", ".jpg"].iter().any(|kind| asset.name.ends_with(kind))
            {
                asset.name = format!("{release}/{}", asset.name).leak();
            }
        }
        let index = with_site(&index.replace("=\"./", &format!("=\"./{release}/")), name, &site);
        assets.extend([
            Asset::of_text(format!("{release}/index.html").leak(), &index),
            Asset::of_text(
                "manifest.json",
                &manifest.replace("\"Stringphone\"", &json!(name).to_string()),
            ),
        ]);
        let kept: Vec<_> = assets
            .iter()
            .map(|asset| asset.name)
            .filter(|name| !name.starts_with(GAME_FILES))
            .collect();
        let worker = worker
            .replace("{ id: '', files: [] }", &json!({"id": release, "files": kept}).to_string());
        let home = index.replacen("<title>", &(preload(&assets, "home") + "<title>"), 1);
        let rest = [("index.html", &home), ("offline.js", &worker), ("site.json", &site)];
        assets.extend(rest.map(|(name, text)| Asset::of_text(name, text)));
        let chunks = web_games.iter().map(|web| (web.game.info.id, "web")).collect();
        Ok(Self { chunks, assets, policy: policy(&index), bare: index, web_origin })
    }

    /// A game's frame can go nowhere but to the games' origin. A policy cannot name an IPv6 address.
    pub fn policy(&self, host: &str) -> String {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b".-".contains(&byte);
        let frames = match &self.web_origin {
            Some(WebOrigin::Url(url)) => url.clone(),
            Some(WebOrigin::Port(port)) if host.bytes().all(is_plain) => format!("{host}:{port}"),
            Some(WebOrigin::Port(port)) => format!("*:{port}"),
            None => "'none'".into(),
        };
        format!("{}; frame-src {frames}", self.policy)
    }

    pub fn preload_game(&self, game: &str) -> String {
        preload(
            &self.assets,
            self.chunks.iter().find(|chunk| chunk.0 == game).map_or(game, |chunk| chunk.1),
        )
    }

    pub fn with_chunks(mut self, chunks: &[(&'static str, &'static str)]) -> Self {
        self.chunks.extend(chunks);
        self
    }
}

/// Gives the tag that fetches a chunk of code early. A page that was built whole has no chunks.
fn preload(assets: &[Asset], chunk: &str) -> String {
    let ending = format!("/{}.chunk.wasm", chunk.replace('-', "_"));
    let found = assets.iter().filter(|asset| asset.name.ends_with(&ending));
    found
        .map(|asset| {
            format!(r#"<link rel="preload" as="fetch" crossorigin href="./{}">"#, asset.name)
        })
        .collect()
}

fn with_site(index: &str, name: &str, site: &str) -> String {
    let name = name.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let script = format!(r#"<script id="site" type="application/json">{site}</script></head>"#);
    index
        .replace(">Stringphone<", &format!(">{name}<"))
        .replace("=\"Stringphone\"", &format!("=\"{name}\""))
        .replace("</head>", &script)
}

impl Asset {
    fn of_text(name: &'static str, text: &str) -> Self {
        Self { gzip: gzip(text, Compression::best()).leak(), ..Self::new(name, text.into()) }
    }

    fn new(name: &'static str, plain: Vec<u8>) -> Self {
        let mime = mime_guess::from_path(name).first_raw().unwrap_or("application/octet-stream");
        let etag = format!("W/\"{}\"", fingerprint(&plain)).leak();
        Self { name, mime, etag, plain: plain.leak(), gzip: &[], brotli: &[] }
    }
}

fn read(folder: &Path) -> Result<Vec<Asset>> {
    std::fs::metadata(folder.join("index.html")).context("it has no index.html")?;
    let mut assets = Vec::new();
    for entry in walkdir::WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.is_file() {
            assets.push(Asset::new(
                path.strip_prefix(folder)?.to_string_lossy().into_owned().leak(),
                std::fs::read(&path)?,
            ));
        }
    }
    assets.sort_by_key(|asset| asset.name);
    Ok(assets)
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
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'{hashes}; style-src 'self' 'unsafe-inline'; \
        img-src 'self' data: blob:; media-src 'self' data: blob:; font-src 'self' data:; \
        base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
}
