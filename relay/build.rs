//! Embeds the web app, precompressed.
//!
//! `./dev` builds the app and names its folder in `STRINGPHONE_WEB_DIR`. Failing that, a release
//! build (`cargo install`) runs Trunk itself, and a debug build goes without, so that everyday
//! checks do not pay for a wasm build.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::read::GzEncoder;

const WASM: &str = "wasm32-unknown-unknown";

fn main() {
    if let Err(error) = embed() {
        println!("cargo::error={error:#}");
    }
}

fn embed() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-env-changed=STRINGPHONE_WEB_DIR");
    let is_release = env::var("PROFILE")? == "release";
    let app = match env::var_os("STRINGPHONE_WEB_DIR") {
        _ if env::var("TARGET")? == WASM => None,
        Some(folder) => {
            println!("cargo::rerun-if-changed={}", folder.display());
            Some(PathBuf::from(folder))
        }
        None if is_release => Some(run_trunk(&out)?),
        None => None,
    };
    let mut table = String::new();
    if let Some(app) = app {
        let files = read_files(&app).with_context(|| format!("cannot read {}", app.display()))?;
        let out = &out;
        table = thread::scope(|scope| {
            let pack = |(name, bytes)| scope.spawn(move || pack(name, bytes, is_release, out));
            let packers: Vec<_> = files.into_iter().map(pack).collect();
            packers
                .into_iter()
                .map(|packer| packer.join().expect("packing panicked"))
                .collect::<Result<_>>()
        })?;
    }
    Ok(fs::write(out.join("assets.rs"), format!("&[{table}]"))?)
}

type Files = BTreeMap<String, Vec<u8>>;

fn read_files(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in walkdir::WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.is_file() {
            files.insert(path.strip_prefix(folder)?.to_string_lossy().into(), fs::read(&path)?);
        }
    }
    Ok(files)
}

fn fingerprint(content: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

fn run_trunk(out: &Path) -> Result<PathBuf> {
    for source in ["index.html", "Trunk.toml", "Cargo.lock", "frontend", "shared"] {
        println!("cargo::rerun-if-changed=../{source}");
    }
    let rustc = Command::new(env::var("RUSTC")?)
        .args(["--print", "target-libdir", "--target", WASM])
        .output()?;
    let has_target = Path::new(String::from_utf8_lossy(&rustc.stdout).trim()).exists();
    let has_trunk = Command::new("trunk").arg("--version").output().is_ok();
    let missing: Vec<_> = [
        (has_trunk, "Trunk (cargo install trunk --locked)"),
        (has_target, "the wasm32 target (rustup target add wasm32-unknown-unknown)"),
    ]
    .into_iter()
    .filter_map(|(found, tool)| (!found).then_some(tool))
    .collect();
    ensure!(
        missing.is_empty(),
        "building the web app needs {}. Or clone the repository and run ./dev package, which fetches them.",
        missing.join(" and ")
    );

    let dist = out.join("dist");
    let status = Command::new("trunk")
        .args(["build", "--release", "--dist"])
        .arg(&dist)
        .current_dir("..")
        // The outer build holds the lock on its own folder, and its flags are for another target.
        .env("CARGO_TARGET_DIR", out.join("target"))
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .status()?;
    ensure!(
        status.success(),
        "Trunk could not build the web app. It needs wasm-bindgen (the version in Cargo.lock) and \
         wasm-opt, on PATH or downloadable. ./dev package in a clone fetches both."
    );
    Ok(dist)
}

/// Gives gzip and brotli. The best compression takes a minute, so a debug build has only ordinary gzip.
fn compress(plain: &[u8], is_release: bool) -> Result<(Vec<u8>, Vec<u8>)> {
    let (mut gzip, mut brotli) = (Vec::new(), Vec::new());
    if is_release {
        // Phones on a LAN get gzip, and Zopfli makes it about 4% smaller than zlib can.
        let effort = zopfli::Options { iteration_count: NonZero::<u64>::MIN, ..Default::default() };
        zopfli::compress(effort, zopfli::Format::Gzip, plain, &mut gzip)?;
        brotli::BrotliCompress(&mut { plain }, &mut brotli, &Default::default())?;
    } else {
        GzEncoder::new(plain, Compression::best()).read_to_end(&mut gzip)?;
    }
    Ok((gzip, brotli))
}

/// Writes the forms of a file, and gives the source of its `Asset`.
fn pack(name: String, plain: Vec<u8>, is_release: bool, out: &Path) -> Result<String> {
    let etag = format!("W/\"{}\"", fingerprint(&plain));
    let mime = mime_guess::from_path(&name).first_or_octet_stream().to_string();
    let is_compressed = ["audio/", "video/", "image/"].iter().any(|kind| mime.starts_with(kind))
        && !mime.contains("svg")
        && !mime.contains("wav");
    let (gzip, brotli) =
        if is_compressed { Default::default() } else { compress(&plain, is_release)? };
    let mut source = format!("Asset {{ name: {name:?}, mime: {mime:?}, etag: {etag:?}");
    for (form, bytes) in [("gzip", gzip), ("brotli", brotli), ("plain", plain)] {
        let copy = out.join(format!("{}.{form}", fingerprint(&name)));
        fs::write(&copy, bytes)?;
        write!(source, ", {form}: include_bytes!({copy:?})")?;
    }
    Ok(source + " },\n")
}
