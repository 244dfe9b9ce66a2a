//! The private folder with what one authority has given us.

use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::serve::store::create_private;

pub struct Vault(PathBuf);

impl Vault {
    /// Each authority has a folder of its own, so that a trial's certificate is never served in earnest.
    pub fn open(folder: &Path, authority: &str) -> io::Result<Self> {
        let vault = Self(folder.join(&format!("{:x}", Sha256::digest(authority))[..16]));
        DirBuilder::new().recursive(true).mode(0o700).create(&vault.0)?;
        // A relay that could keep nothing would use up the authority's limits with each restart.
        vault.write("authority", authority).map(|()| vault)
    }

    pub fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.join(name)).ok()
    }

    /// Replaces a file whole, or not at all.
    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let draft = self.0.join(name).with_added_extension("new");
        let mut file = create_private(&draft)?;
        file.set_len(0)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        fs::rename(draft, self.0.join(name))
    }
}
