//! A web game's files, read into memory. A request can then name nothing but these.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use axum::body::Bytes;
use walkdir::WalkDir;
use zip::ZipArchive;

const MAX_BYTES: u64 = 100_000_000;
const MAX_FILES: usize = 10_000;

/// Each file, by its path within the game.
pub type Files = BTreeMap<String, Bytes>;

/// Each file on the disk with its size and time, which tell whether the game has changed.
pub type Listing = Vec<(PathBuf, u64, SystemTime)>;

/// Lists an archive itself, or a folder's files. Dot files are left out, and so are links, which could lead anywhere.
pub fn list(game: &Path) -> Result<Listing> {
    let walk = WalkDir::new(game).sort_by_file_name().into_iter();
    let mut listing = Vec::new();
    for entry in walk.filter_entry(|entry| {
        entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy())
    }) {
        let entry = entry?;
        let file = if entry.depth() == 0 { game.metadata()? } else { entry.metadata()? };
        if file.is_file() {
            listing.push((entry.into_path(), file.len(), file.modified()?));
        }
        ensure!(listing.len() <= MAX_FILES, "it has over {MAX_FILES} files");
    }
    Ok(listing)
}

pub fn read(game: &Path, listing: &Listing) -> Result<Files> {
    let (mut files, mut space) = (Files::new(), MAX_BYTES);
    // An archive can claim any size for an entry, so only what has been read counts.
    let mut add = |name: String, file: &mut dyn Read| {
        let mut bytes = Vec::new();
        let length = file
            .take(space + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {name:?}"))?;
        space = space.checked_sub(length as u64).context("unpacked, it is over 100 MB")?;
        files.insert(name, bytes.into());
        anyhow::Ok(())
    };
    if game.is_dir() {
        for (path, ..) in listing {
            let mut file = File::open(path).with_context(|| format!("cannot read {path:?}"))?;
            add(path.strip_prefix(game)?.to_string_lossy().into(), &mut file)?;
        }
        return Ok(files);
    }
    let mut archive = ZipArchive::new(File::open(game)?).context("it is no ZIP archive")?;
    ensure!(archive.len() <= MAX_FILES, "it has over {MAX_FILES} files");
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        let name = entry.name().replace('\\', "/").trim_start_matches("./").to_string();
        if entry.is_file() && !name.split('/').any(|part| is_hidden(part) || part == "__MACOSX") {
            add(name, &mut entry)?;
        }
    }
    Ok(without_wrapper(files))
}

pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.')
}

/// People zip a game's folder more often than its contents.
fn without_wrapper(files: Files) -> Files {
    let wrapper =
        files.keys().next().and_then(|name| name.split_inclusive('/').next()).unwrap_or_default();
    match wrapper.ends_with('/') && files.keys().all(|name| name.starts_with(wrapper)) {
        true => files
            .iter()
            .map(|(name, bytes)| (name[wrapper.len()..].into(), bytes.clone()))
            .collect(),
        false => files,
    }
}
