//! The relay's own https, with Pebble as its authority.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use rustix::process::Signal;
use serde_json::json;
use stringphone_tests::web_game::WebGames;
use stringphone_tests::{
    Phone, Process, Relay, agent, becomes, built, free_port, make_certificate, run,
};
use tempfile::TempDir;

/// The ports and the folder of one authority, its name server and the relay that asks it.
struct Site {
    folder: TempDir,
    https: u16,
    authority: u16,
}

impl Site {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        make_certificate(folder.path());
        Self { folder, https: free_port(), authority: free_port() }
    }

    /// Every name leads to `address`, and a certificate lasts so many seconds.
    fn pebble(&self, address: &str, seconds: u32) -> [Process; 2] {
        let local = |port| format!("127.0.0.1:{port}");
        let (dns, management) = (local(free_port()), local(free_port()));
        let flags = [
            "-dns01",
            &dns,
            "-management",
            &management,
            "-defaultIPv4",
            address,
            "-defaultIPv6=",
            "-http01=",
            "-https01=",
            "-tlsalpn01=",
        ];
        let names = Process::start(Command::new("pebble-challtestsrv").args(flags));
        let settings = json!({"pebble": {
            "listenAddress": local(self.authority), "certificate": "fullchain.pem", "privateKey": "privkey.pem",
            "tlsPort": self.https, "certificateValidityPeriod": seconds,
        }});
        fs::write(self.folder.path().join("pebble.json"), settings.to_string()).unwrap();
        let mut command = Command::new("pebble");
        command.args(["-config", "pebble.json", "-dnsserver", &dns]).current_dir(&self.folder);
        let pebble = Process::start(
            command.env("PEBBLE_VA_NOSLEEP", "1").env("PEBBLE_WFE_NONCEREJECT", "0"),
        );
        pebble.prints("ACME directory available");
        [pebble, names]
    }

    fn relay(&self, flags: &[&str]) -> Relay {
        let mut command = Command::new(built("stringphone"));
        command.args([
            "serve",
            "--domain",
            "Lan.test",
            "--store",
            "rooms",
            "--https",
            &format!("127.0.0.1:{}", self.https),
        ]);
        command
            .args(["--acme-directory", &format!("https://127.0.0.1:{}/dir", self.authority)])
            .args(flags);
        Relay::run(command.current_dir(&self.folder).env("SSL_CERT_FILE", "fullchain.pem"))
    }
}

/// The certificate that a new connection is shown.
fn served(port: u16) -> String {
    let output = run(
        Command::new("openssl").args(["s_client", "-connect", &format!("127.0.0.1:{port}")]),
        b"",
    )
    .stdout;
    String::from_utf8_lossy(&output).split("-----").nth(2).unwrap_or_default().into()
}

fn is_private(path: &Path) -> bool {
    path.metadata().unwrap().permissions().mode() & 0o077 == 0
        && fs::read_dir(path).into_iter().flatten().all(|entry| is_private(&entry.unwrap().path()))
}

#[test]
fn a_certificate_is_got_once_the_authority_is_up_and_a_restart_asks_for_nothing() {
    let (site, games) = (
        Site::new(),
        WebGames::of(&[(
            "notes/index.html",
            "<script>webxdc.sendUpdate({payload: 1, summary: origin})</script>",
        )]),
    );
    let mut relay = site.relay(&[&games.flags()[..], &["--web-http", "127.0.0.1:0"]].concat());
    relay.process.prints("Check that this machine can reach");
    let pebble = site.pebble("127.0.0.1", 3600);
    relay.process.prints("a new certificate is in use");
    let (url, plain) =
        (format!("https://lan.test:{}/", site.https), relay.process.prints("redirect="));
    let request =
        agent().get(format!("http://{plain}/?room=K7QFX2")).config().max_redirects(0).build();
    assert_eq!(request.call().unwrap().headers()["location"], format!("{url}?room=K7QFX2"));

    let ana = Phone::at(&format!("{url}?new=notes"));
    ana.says(&format!("https://lan.test:{}", relay.web().port()));
    ana.open(&format!("{url}?new=worm"));
    assert!(ana.value("Invite link").starts_with(&url));
    ana.tap("Play alone");
    let channel_is_used = || {
        !agent()
            .get(format!("http://{plain}/metrics"))
            .call()
            .unwrap()
            .body_mut()
            .read_to_string()
            .unwrap()
            .contains("channel_datagrams_total 0")
    };
    becomes(channel_is_used, true);
    assert!(is_private(&site.folder.path().join("rooms.acme")));

    let certificate = served(site.https);
    drop(pebble);
    relay.process.signal(Signal::TERM);
    relay.process.finish();
    let again = site.relay(&[]);
    assert!(!certificate.is_empty() && served(site.https) == certificate);
    assert!(!again.process.lines().concat().contains("asking for"));
}

#[test]
fn a_renewal_in_mid_match_drops_nobody() {
    let site = Site::new();
    let _pebble = site.pebble("127.0.0.1", 12);
    let relay = site.relay(&[]);
    relay.process.prints("a new certificate is in use");
    let ana = Phone::blank();
    ana.prepare_pages("window.sockets = 0; WebSocket = new Proxy(WebSocket, {construct: (real, url) => (sockets++, new real(...url))})");
    ana.open(&format!("https://lan.test:{}/?new=connect4", site.https));
    let bo = Phone::at(&ana.value("Invite link"));
    Phone::take_turns([&ana, &bo], "1212");
    let before = served(site.https);
    becomes(|| served(site.https) != before, true);
    Phone::take_turns([&ana, &bo], "121");
    ana.says("You won");
    assert_eq!(ana.eval("sockets"), 1);
}

#[test]
fn a_name_that_leads_elsewhere_is_explained_and_restarts_do_not_hammer_the_authority() {
    let site = Site::new();
    let _pebble = site.pebble("127.0.0.2", 3600);
    for line in ["Check that the name's address is this machine's"; 4]
        .into_iter()
        .chain(["is not asked before"])
    {
        let mut relay = site.relay(&[]);
        relay.process.prints(line);
        relay.process.signal(Signal::TERM);
        relay.process.finish();
    }
}

#[test]
fn a_hosts_own_files_are_served_and_followed() {
    let Site { folder, https, .. } = Site::new();
    let flags = [
        "serve",
        "--tls-cert",
        "fullchain.pem",
        "--tls-key",
        "privkey.pem",
        "--https",
        &format!("127.0.0.1:{https}"),
    ];
    let relay = Relay::run(Command::new(built("stringphone")).args(flags).current_dir(&folder));
    let is_served = || {
        fs::read_to_string(folder.path().join("fullchain.pem")).unwrap().split("-----").nth(2)
            == Some(&served(https))
    };
    assert!(is_served());
    fs::write(folder.path().join("privkey.pem"), "half written").unwrap();
    relay.process.prints("the old certificate stays in use");
    assert!(is_served());
    make_certificate(folder.path());
    becomes(is_served, true);
}
