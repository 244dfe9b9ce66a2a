//! The certificates that new connections are shown. One that is open keeps its own, so a renewal drops nobody.

use std::sync::{Arc, RwLock};

use anyhow::{Context, Result};
use rustls::crypto::aws_lc_rs;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::{ClientHello, ResolvesServerCert};
use rustls::sign::CertifiedKey;

/// An authority asks for this protocol when it checks that we answer for our name (RFC 8737).
pub const PROOF_PROTOCOL: &[u8] = b"acme-tls/1";

#[derive(Debug, Default)]
pub struct Certificates {
    pub site: Slot,
    pub proof: Slot,
}

#[derive(Debug, Default)]
pub struct Slot(RwLock<Option<Arc<CertifiedKey>>>);

impl Slot {
    pub fn set(&self, key: Option<CertifiedKey>) {
        *self.0.write().expect("no holder of the lock can panic") = key.map(Arc::new);
    }
}

impl ResolvesServerCert for Certificates {
    fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let is_authority = hello.alpn().is_some_and(|protocols| protocols.eq([PROOF_PROTOCOL]));
        if is_authority { &self.proof } else { &self.site }.0.read().ok()?.clone()
    }
}

pub fn from_pem(chain: &[u8], key: &[u8]) -> Result<CertifiedKey> {
    let chain: Vec<_> = CertificateDer::pem_slice_iter(chain).collect::<Result<_, _>>()?;
    chain.first().context("there is no certificate in PEM form")?;
    let key = PrivateKeyDer::from_pem_slice(key)
        .context("there is no private key in PEM form, without a password")?;
    CertifiedKey::from_der(chain, key, &aws_lc_rs::default_provider())
        .context("the key does not fit the first certificate")
}
