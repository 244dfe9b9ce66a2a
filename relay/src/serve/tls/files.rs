//! Follows a certificate that the host keeps in files.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};

use super::certificates::{Certificates, from_pem};

const LOOK_EVERY: Duration = Duration::from_secs(2);

pub fn start(chain: PathBuf, key: PathBuf, certificates: Arc<Certificates>) -> Result<()> {
    let read =
        |path: &Path| fs::read(path).with_context(|| format!("cannot read {}", path.display()));
    let mut known = None;
    let mut refresh = move || -> Result<bool> {
        let files = (read(&chain)?, read(&key)?);
        if known.as_ref() == Some(&files) {
            return Ok(false);
        }
        certificates.site.set(Some(from_pem(&files.0, &files.1)?));
        known = Some(files);
        Ok(true)
    };
    refresh().context("cannot use --tls-cert and --tls-key")?;
    thread::spawn(move || {
        let mut failures = 0_u32;
        loop {
            thread::sleep(LOOK_EVERY);
            let outcome = refresh();
            failures = if outcome.is_ok() { 0 } else { failures.saturating_add(1) };
            match outcome {
                Ok(true) => tracing::info!(
                    "the certificate's files have changed, and the new one is in use"
                ),
                // The two files are seldom replaced at the same moment, so one failure means nothing.
                Err(error) if failures == 2 => {
                    tracing::warn!("the old certificate stays in use: {error:#}")
                }
                _ => {}
            }
        }
    });
    Ok(())
}
