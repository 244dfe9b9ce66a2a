//! Copies a store's file while a relay uses it, and puts a copy in its place while none does.

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, chown};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, OpenFlags};

use super::file;

/// SQLite keeps a file's newest changes in files with these endings. They must never meet another file.
const ENDINGS: [&str; 3] = ["-wal", "-shm", "-journal"];

pub fn back_up(store: &Path, to: &Path) -> Result<()> {
    ensure!(!is_same(store, to), "that is the store itself");
    // Only an earlier backup may be overwritten.
    if to.metadata().is_ok_and(|old| old.len() > 0) {
        ensure!(
            !with_ending(to, ENDINGS[0]).exists() && open_sound(to).is_ok(),
            "{} exists, and is no backup",
            to.display()
        );
    }
    let source =
        open_sound(store).with_context(|| format!("cannot read the store {}", store.display()))?;
    put_in_place(&copy_beside(&source, to)?, to)
}

/// Gives the new name of the store that it has replaced, if there was one. Wherever it is interrupted,
/// the store is whole: either the old one, or the copy.
pub fn restore(store: &Path, from: &Path) -> Result<Option<PathBuf>> {
    ensure!(!is_same(store, from), "that is the store itself");
    let source = open_sound(from).with_context(|| format!("cannot use {}", from.display()))?;
    let old = file::create_private(store)?.metadata()?;
    let (_lock, store) =
        (file::lock(store).context("cannot replace the store")?, store.canonicalize()?);
    let copy = copy_beside(&source, &store)?;
    // The rooms of an old backup would otherwise expire at once.
    Connection::open(&copy)?.execute("UPDATE rooms SET used = unixepoch('subsec')", [])?;
    // Root may be restoring for a relay that runs as another user.
    chown(&copy, Some(old.uid()), None)?;

    let kept = with_ending(&store, &format!(".replaced-{}", UNIX_EPOCH.elapsed()?.as_millis()));
    if old.len() > 0 {
        keep_as(&store, &kept)?;
    }
    put_in_place(&copy, &store)?;
    Ok((old.len() > 0).then_some(kept))
}

/// Gives the store a second name, and leaves no log under its first.
fn keep_as(store: &Path, kept: &Path) -> Result<()> {
    // A checkpoint moves the log into the file. If the file is too damaged for one, the log is kept beside it.
    let settled = Connection::open(store)
        .and_then(|old| old.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)"));
    if let Err(error) = settled {
        eprintln!("The old store is kept as it is, since it cannot be read: {error}");
    }
    fs::hard_link(store, kept)?;
    for ending in ENDINGS.into_iter().filter(|ending| with_ending(store, ending).exists()) {
        fs::rename(with_ending(store, ending), with_ending(kept, ending))?;
    }
    Ok(())
}

/// A new name survives power loss only once its folder is flushed.
fn put_in_place(copy: &Path, target: &Path) -> Result<()> {
    let folder = File::open(copy.parent().context("the copy is in no folder")?)?;
    folder.sync_all()?;
    fs::rename(copy, target)?;
    Ok(folder.sync_all()?)
}

fn open_sound(path: &Path) -> Result<Connection> {
    File::open(path)?;
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    ensure!(file::check(&connection)? > 0, "it is empty");
    Ok(connection)
}

/// Writes one snapshot, however busy the source is, to a private file that can then be renamed to `target`.
fn copy_beside(source: &Connection, target: &Path) -> Result<PathBuf> {
    let partial = std::path::absolute(with_ending(target, ".partial"))?;
    let _ = fs::remove_file(&partial);
    let copy = file::create_private(&partial)
        .with_context(|| format!("cannot write beside {}", target.display()))?;
    let written = source
        .execute("VACUUM INTO ?", [partial.to_str().context("the file's name is not UTF-8")?]);
    written.inspect_err(|_| _ = fs::remove_file(&partial))?;
    copy.sync_all()?;
    Ok(partial)
}

fn is_same(one: &Path, other: &Path) -> bool {
    let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
    identity(one).is_some_and(|first| Some(first) == identity(other))
}

fn with_ending(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}
