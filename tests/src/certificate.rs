//! A certificate that signs itself, for servers on loopback.

use std::path::Path;
use std::process::Command;

/// Writes `fullchain.pem` and `privkey.pem`.
pub fn make_certificate(folder: &Path) {
    let request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=lan.test -addext subjectAltName=IP:127.0.0.1 \
        -addext basicConstraints=CA:FALSE -keyout privkey.pem -out fullchain.pem";
    assert!(
        Command::new("openssl")
            .args(request.split(' '))
            .current_dir(folder)
            .output()
            .unwrap()
            .status
            .success()
    );
}
