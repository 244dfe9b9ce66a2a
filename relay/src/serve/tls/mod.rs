//! Serves https, with a certificate from files or from an authority.

#[cfg_attr(not(feature = "acme"), path = "acme_absent.rs")]
mod acme;
mod certificates;
mod files;
mod options;
#[cfg(feature = "acme")]
mod vault;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use rustls::ServerConfig;
use rustls::crypto::aws_lc_rs;
use tokio_rustls::TlsAcceptor;

use certificates::{Certificates, PROOF_PROTOCOL};
pub use options::TlsOptions;

/// Starts the task that keeps the certificate fresh. What an authority gives is kept in `folder`.
pub fn start(options: &TlsOptions, port: u16, folder: PathBuf) -> Result<TlsAcceptor> {
    let certificates = Arc::new(Certificates::default());
    if let Some((chain, key)) = options.tls_cert.clone().zip(options.tls_key.clone()) {
        files::start(chain, key, certificates.clone())?;
    } else if let Some(domain) = &options.domain {
        acme::start(domain, &options.acme_directory, port, &folder, certificates.clone())?;
    }
    let builder = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into());
    let mut config = builder
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_cert_resolver(certificates);
    config.alpn_protocols = vec![b"http/1.1".into(), PROOF_PROTOCOL.into()];
    Ok(Arc::new(config).into())
}
