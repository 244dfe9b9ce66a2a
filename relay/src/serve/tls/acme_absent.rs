//! Stands in for `acme.rs` in a build without the feature `acme`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::certificates::Certificates;

pub fn start(_: &str, _: &str, _: u16, _: &Path, _: Arc<Certificates>) -> Result<()> {
    bail!(
        "this build cannot get a certificate. Use the binary from ./dev package, or give --tls-cert and --tls-key"
    )
}
