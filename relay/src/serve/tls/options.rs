//! The flags for https.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "HTTPS")]
#[command(group(clap::ArgGroup::new("secured").multiple(true)))]
pub struct TlsOptions {
    /// Serve https under this name. Unless it is given files, the relay gets a certificate, and so agrees to the authority's terms
    #[arg(long, env = "STRINGPHONE_DOMAIN", value_name = "NAME", value_parser = parse_domain, group = "secured")]
    pub domain: Option<String>,
    /// Where to serve https
    #[arg(
        long,
        env = "STRINGPHONE_HTTPS",
        value_name = "ADDR",
        default_value = "0.0.0.0:443",
        requires = "secured"
    )]
    pub https: SocketAddr,
    /// The ACME authority. It is trusted by the system's certificates, or by those in SSL_CERT_FILE
    #[arg(
        long,
        env = "STRINGPHONE_ACME_DIRECTORY",
        value_name = "URL",
        default_value = "https://acme-v02.api.letsencrypt.org/directory",
        requires = "domain"
    )]
    pub acme_directory: String,
    /// Serve https with this PEM file, which holds the certificate and its chain. It is read again when it changes
    #[arg(
        long,
        env = "STRINGPHONE_TLS_CERT",
        value_name = "FILE",
        requires = "tls_key",
        group = "secured"
    )]
    pub tls_cert: Option<PathBuf>,
    /// The PEM file with that certificate's private key
    #[arg(long, env = "STRINGPHONE_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    pub tls_key: Option<PathBuf>,
}

impl TlsOptions {
    pub fn is_on(&self) -> bool {
        self.domain.is_some() || self.tls_cert.is_some()
    }
}

fn parse_domain(typed: &str) -> Result<String, &'static str> {
    let typed = typed.trim().to_lowercase();
    let name =
        typed.split_once("://").map_or(&*typed, |(_, rest)| rest).trim_end_matches(['/', '.']);
    let is_label = |label: &str| {
        (1..=63).contains(&label.len())
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    match name {
        _ if name.parse::<IpAddr>().is_ok() => {
            Err("it takes a name that leads to this machine, and not its address")
        }
        _ if name.contains(':') => Err("give the name alone, and the port with --https"),
        _ if !name.is_ascii() => Err("write the name in its form that starts with xn--"),
        _ if !name.split('.').all(is_label) => Err("it takes one name, such as games.example.org"),
        _ => Ok(name.into()),
    }
}

#[test]
fn a_domain_is_read_as_people_paste_it() {
    assert_eq!(parse_domain(" HTTPS://Games.Example.org/ ").as_deref(), Ok("games.example.org"));
    for wrong in ["", "192.0.2.1", "a.org:8443", "a.org/games", "*.a.org", "a.org,b.org", "../a"] {
        assert!(parse_domain(wrong).is_err(), "{wrong}");
    }
}
