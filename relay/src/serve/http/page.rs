//! The web app's files, with this site's name and games written into them.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use base64::prelude::*;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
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

#[derive(Default)]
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
        let infos: Vec<_> = games.iter().map(|game| &game.info).collect();
        let mut site = json!({"name": name, "games": infos});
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
            if !asset.name.ends_with(".png") {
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
        let kept: Vec<_> = assets.iter().map(|asset| asset.name).collect();
        let worker = worker
            .replace("{ id: '', files: [] }", &json!({"id": release, "files": kept}).to_string());
        let rest = [("index.html", &index), ("offline.js", &worker), ("site.json", &site)];
        assets.extend(rest.map(|(name, text)| Asset::of_text(name, text)));
        Ok(Self { assets, policy: policy(&index) })
    }

    /// Gives the address of the chunk that is named after a game, if the page has one.
    pub fn chunk_of(&self, game: &str) -> Option<&str> {
        let ending = format!("/{}.chunk.wasm", game.replace('-', "_"));
        self.assets.iter().map(|asset| asset.name).find(|name| name.ends_with(&ending))
    }
}

fn with_site(index: &str, name: &str, site: &str) -> String {
    let name = name.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let script = format!(r#"<script id="site" type="application/json">{site}</script></head>"#);
    index
        .replace(">Stringphone<", &format!(">{name}<"))
        .replace("=\"Stringphone\"", &format!("=\"{name}\""))
        .replace("</head>", &script)
}

pub fn gzip(text: &str, effort: Compression) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), effort);
    encoder
        .write_all(text.as_bytes())
        .and_then(|()| encoder.finish())
        .expect("memory can be written")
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
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        if entry.path().is_file() {
            assets.push(Asset::new(
                entry.file_name().to_string_lossy().into_owned().leak(),
                std::fs::read(entry.path())?,
            ));
        }
    }
    assets.sort_by_key(|asset| asset.name);
    Ok(assets)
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
