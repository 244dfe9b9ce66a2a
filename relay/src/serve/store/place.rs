//! What `--store` names.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

pub enum Place {
    Memory,
    File(PathBuf),
    /// The URL may hold a password, so it is never shown.
    Redis(String),
}

#[derive(clap::Args)]
pub struct StoreFlag {
    /// Where rooms are kept [default: rooms.sqlite in the site's folder within the user's data folder]
    #[arg(
        long,
        env = "STRINGPHONE_STORE",
        value_name = "FILE|memory|redis://...",
        hide_env_values = true
    )]
    store: Option<String>,
}

impl StoreFlag {
    pub fn place(&self, site: &str) -> Result<Place> {
        let Some(typed) = self.store.as_deref().map(str::trim) else {
            return default_file(site).map(Place::File);
        };
        Ok(match typed.split_once("://") {
            Some((scheme, rest)) => match scheme.to_ascii_lowercase().as_str() {
                "redis" | "valkey" => Place::Redis(format!("redis://{rest}")),
                "rediss" | "valkeys" => Place::Redis(format!("rediss://{rest}")),
                _ => bail!(
                    "--store takes a file, memory, or a URL that starts with redis://, rediss://, valkey:// or valkeys://"
                ),
            },
            None if typed.eq_ignore_ascii_case("memory") => Place::Memory,
            None if could_be_address(typed) => {
                bail!(
                    "--store could be a server's address or a file's name. Put redis:// before an address, or ./ before a file"
                )
            }
            None => Place::File(typed.into()),
        })
    }
}

fn could_be_address(typed: &str) -> bool {
    let first = typed.split('/').next().unwrap_or_default();
    first.contains([':', '@'])
        || first.parse::<std::net::IpAddr>().is_ok()
        || first.eq_ignore_ascii_case("localhost")
}

impl Place {
    /// A path for something else that is kept, which is beside the store if that is a file.
    pub fn beside(&self, site: &str, name: &str) -> PathBuf {
        match self {
            Self::File(path) => path.with_added_extension(name),
            _ => data_folder(site).unwrap_or_default().join(name),
        }
    }
}

fn data_folder(site: &str) -> Option<PathBuf> {
    let name = site.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-");
    Some(dirs::data_dir()?.join(name))
}

fn default_file(site: &str) -> Result<PathBuf> {
    let folder =
        data_folder(site).context("this user has no data folder. Name a file with --store")?;
    std::fs::create_dir_all(&folder)
        .with_context(|| format!("cannot create {}. Name a file with --store", folder.display()))?;
    Ok(folder.join("rooms.sqlite"))
}
