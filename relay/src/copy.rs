//! `stringphone backup` and `stringphone restore`.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::serve::store::{self, Place, StoreFlag};

#[derive(clap::Args)]
pub struct Options {
    /// The backup's file
    file: PathBuf,
    #[command(flatten)]
    store: StoreFlag,
}

pub fn back_up(site: &str, options: &Options) -> Result<()> {
    let path = store_file(site, options)?;
    store::back_up(&path, &options.file)?;
    println!("Copied {} to {}", path.display(), options.file.display());
    Ok(())
}

pub fn restore(site: &str, options: &Options) -> Result<()> {
    let path = store_file(site, options)?;
    let kept = store::restore(&path, &options.file)?;
    println!("Restored {} from {}", path.display(), options.file.display());
    kept.inspect(|kept| println!("What it held before is now {}", kept.display()));
    Ok(())
}

fn store_file(site: &str, options: &Options) -> Result<PathBuf> {
    match options.store.place(site)? {
        Place::File(path) => Ok(path),
        Place::Memory => bail!("a store in memory has no file. Name one with --store"),
        Place::Redis(_) => {
            bail!("Redis keeps its own files. Use its tools, such as redis-cli --rdb FILE")
        }
    }
}
