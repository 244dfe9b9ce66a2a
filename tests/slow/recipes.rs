//! The manual's configurations, given to the real nginx, Caddy and systemd.

use std::fs;
use std::net::TcpStream;
use std::process::Command;

use stringphone_tests::web_game::WebGames;
use stringphone_tests::{
    Phone, Process, Relay, Terminal, built, eventually, free_port, in_repository, is_readable_in,
    make_certificate,
};

const SILENT_SOCKET: &str = "new Promise(done => {
    const socket = new Uncounted(new URL('ws', location).href.replace('http', 'ws'));
    socket.onclose = () => done('never opened');
    socket.onopen = () => socket.onclose = () => done('opened, and was closed');
})";

fn recipe(page: &str, language: &str) -> String {
    let manual = fs::read_to_string(in_repository(page)).unwrap();
    manual
        .split(&format!("```{language}"))
        .skip(1)
        .map(|block| block.split_once("```").unwrap().0)
        .collect()
}

/// Gives the site's address too. `edit` changes the documented text.
fn nginx(relay: &Relay, edit: impl Fn(String) -> String) -> (Process, tempfile::TempDir, String) {
    nginx_at(free_port(), relay, edit)
}

fn nginx_at(
    port: u16,
    relay: &Relay,
    edit: impl Fn(String) -> String,
) -> (Process, tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    make_certificate(folder.path());
    let server = recipe("docs/proxies.md", "nginx");
    let server = server
        .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
        .replace("/etc/ssl/example.org/", "");
    let server = edit(server.replace("127.0.0.1:8080", &relay.http.to_string()));
    let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path {kind};"))
        .concat();
    let whole = format!(
        "daemon off; master_process off; pid pid; events {{}} http {{ access_log access.log; error_log error.log info; {scratch} {server} }}"
    );
    fs::write(folder.path().join("nginx.conf"), whole).unwrap();
    let process = Process::start(
        Command::new("nginx").args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path()),
    );
    eventually(|| TcpStream::connect(("127.0.0.1", port)).map_err(|_| process.lines()));
    (process, folder, format!("https://lan.test:{port}/games/"))
}

#[test]
fn tls_and_a_prefix_are_kept_and_a_lobby_outlasts_the_idle_time_out() {
    let relay = Relay::start();
    let (_nginx, _folder, site) = nginx(&relay, |text| {
        text.replace("proxy_http_version", "proxy_read_timeout 6s; proxy_http_version")
    });
    let ana = Phone::blank();
    ana.prepare_pages("window.sockets = 0; window.Uncounted = WebSocket; WebSocket = new Proxy(WebSocket, {construct: (real, url) => (sockets++, new real(...url))})");
    ana.open(site.trim_end_matches('/'));
    ana.choose("Connect4", "Play a friend");
    let link = ana.value("Invite link");
    assert!(link.starts_with(&format!("{site}?room=")) && ana.count(".qr") == 1, "{link}");
    // The lobby outlasts two silent sockets in a row, each of which nginx closes as idle.
    for _ in 0..2 {
        assert_eq!(ana.eval(SILENT_SOCKET), "opened, and was closed");
    }

    let bo = Phone::at(&link);
    Phone::take_turns([&ana, &bo], "1212121");
    ana.says("You won");
    assert_eq!(ana.eval("sockets"), 1);
    assert_eq!(ana.eval("fetch('metrics').then(answer => answer.status)"), 404);
}

#[test]
fn a_proxy_that_does_not_upgrade_is_named_as_the_cause() {
    let relay = Relay::start();
    let (_nginx, _folder, site) =
        nginx(&relay, |text| text.replace("proxy_set_header Upgrade", "# "));
    Phone::at(&(site + "?new=connect4")).says("have your proxy pass on the Upgrade");
}

#[test]
fn a_terminal_plays_by_an_https_link_if_it_trusts_the_certificate_and_no_log_holds_the_code() {
    let relay = Relay::start();
    let (_nginx, folder, site) = nginx(&relay, |text| text);
    let ana = Terminal::start(relay.udp, &["--new", "connect4"]);
    let room = ana.text("room");
    let link = format!("{}?room={room}", site.replace("lan.test", "127.0.0.1"));
    assert!(Terminal::by_link(&link, &[]).text("error").contains("certificate"));

    let mut command = Command::new(built("stringphone"));
    command
        .args(["play", "--json", &link])
        .env("SSL_CERT_FILE", folder.path().join("fullchain.pem"));
    let bo = Terminal { process: Process::start(&mut command) };
    ana.send("4");
    bo.send("5");
    ana.reaches("moves", serde_json::json!(["4", "5"]));
    drop(relay);
    assert!(Terminal { process: Process::start(&mut command) }.text("error").contains("502"));
    assert!(!is_readable_in(folder.path(), &room));
}

#[test]
fn a_web_game_is_served_under_a_second_name() {
    let (port, games) = (
        free_port(),
        WebGames::of(&[
            ("notes/index.html", "<script src='/root.js'></script>"),
            ("notes/root.js", "webxdc.sendUpdate({payload: 1, summary: origin})"),
        ]),
    );
    let origin = format!("https://web.lan.test:{port}");
    let relay = Relay::with(&[&games.flags()[..], &["--web-url", &origin]].concat());
    let (_nginx, _folder, site) = nginx_at(port, &relay, |text| {
        text.replace("web.example.org", "web.lan.test")
            .replace("127.0.0.1:8081", &relay.web().to_string())
    });
    Phone::at(&(site + "?new=notes")).says(&origin);
}

#[test]
fn caddy_carries_a_match_and_logs_no_code() {
    let (relay, folder, port) = (Relay::start(), tempfile::tempdir().unwrap(), free_port());
    make_certificate(folder.path());
    let site = recipe("docs/proxies.md", "caddyfile")
        .replacen('{', "{\nadmin off\nauto_https off\nservers {\nprotocols h1 h2\n}", 1)
        .replace(
            "example.org {",
            &format!("https://:{port} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem"),
        )
        .replace("127.0.0.1:8080", &relay.http.to_string());
    fs::write(folder.path().join("Caddyfile"), site).unwrap();
    let caddy = Process::start(
        Command::new("caddy")
            .arg("run")
            .current_dir(&folder)
            .env_clear()
            .env("HOME", folder.path())
            .env("PATH", std::env::var("PATH").unwrap()),
    );
    caddy.prints("serving initial configuration");
    let ana = Phone::at(&format!("https://lan.test:{port}/games?new=connect4"));
    let (link, room) = (ana.value("Invite link"), ana.room());
    Phone::take_turns([&ana, &Phone::at(&link)], "1212121");
    ana.says("You won");
    drop(relay);
    assert_eq!(ana.eval("fetch('healthz' + location.search).then(answer => answer.status)"), 502);
    assert!(!caddy.lines().concat().contains(&room));
}

#[test]
fn systemd_takes_the_unit_and_the_relay_takes_its_flags() {
    let (folder, unit) = (tempfile::tempdir().unwrap(), recipe("docs/hosting.md", "ini"));
    let (file, program) = (folder.path().join("stringphone.service"), built("stringphone"));
    fs::write(&file, unit.replace("/usr/local/bin/stringphone", program.to_str().unwrap()))
        .unwrap();
    let verdict = Command::new("systemd-analyze").arg("verify").arg(file).output().unwrap();
    assert!(verdict.status.success() && verdict.stderr.is_empty(), "{verdict:?}");
    let line = unit.lines().find(|line| line.starts_with("ExecStart=")).unwrap();
    assert!(
        Command::new(program)
            .args(line.split(' ').skip(1))
            .arg("--help")
            .output()
            .unwrap()
            .status
            .success()
    );
}
