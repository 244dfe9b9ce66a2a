//! Relays with addresses other than 127.0.0.1. Each has a network namespace, whose one device is loopback.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::Duration;

use socket2::{Domain, Socket, Type};
use stringphone_tests::{Process, Relay, built};

/// Runs a script in which 203.0.113.1 is called from 203.0.113.2, and 192.168.1.1 from 192.168.1.2.
fn in_a_namespace(script: &str) -> Process {
    let set_up = "ip link set lo up
        for net in 203.0.113 192.168.1; do
            ip address add $net.1/32 dev lo; ip address add $net.2/32 dev lo
            ip route replace local $net.1 dev lo src $net.2 table local
            ip route replace local $net.2 dev lo src $net.1 table local
        done
        mount -t tmpfs none /run";
    let mut command = Command::new("unshare");
    command.args([
        "--net",
        "--mount",
        "--map-root-user",
        "sh",
        "-c",
        &format!("{set_up}\n{script}"),
    ]);
    command.env("SP", built("stringphone")).env("STRINGPHONE_STORE", "memory");
    Process::start(command.env_remove("KUBERNETES_SERVICE_HOST"))
}

/// `server` starts in the background, and `client` runs once it has printed `word`.
fn against(server: &str, word: &str, client: &str) -> Process {
    in_a_namespace(&format!(
        "sleep 60 | {server} >/run/log 2>&1 &
        until grep -qs {word} /run/log; do sleep 0.05; done
        {client} </dev/null; cat /run/log; wait"
    ))
}

#[test]
fn plain_udp_is_taken_from_private_and_named_networks_and_others_are_told_what_to_do() {
    let (refused, seated) = ("stringphone play INVITE-LINK", "\"seat\":");
    for (flags, way, answer) in [
        ("", "--udp 203.0.113.1:8080", refused),
        ("", "--udp 192.168.1.1:8080", seated),
        ("", "http://203.0.113.1:8080/", seated),
        ("--allow-udp 203.0.113.0/24", "--udp 203.0.113.1:8080", seated),
    ] {
        let server = format!(
            "$SP serve --udp {}:8080 {flags}",
            if way.contains("192") { "192.168.1.1" } else { "0.0.0.0" }
        );
        against(&server, "listening", &format!("$SP play --json --new chess {way}")).prints(answer);
    }
    let code = "$(grep -o 'P[0-9A-Z]\\{5\\}' /run/log | head -1)";
    let friend = format!("$SP play --json --udp 203.0.113.1:9000 --room {code}");
    for (flags, answer) in [("", refused), ("--allow-udp 203.0.113.2", "\"seat\":1")] {
        against(
            &format!("$SP play --json --udp 0.0.0.0:9000 --host chess {flags}"),
            "seat",
            &friend,
        )
        .prints(answer);
    }
}

#[test]
fn the_machines_private_address_is_told_only_to_itself_and_a_containers_to_nobody() {
    let get = |ip: &str| {
        format!(
            "printf 'GET /links.json HTTP/1.0\\r\\nHost: {ip}\\r\\n\\r\\n' | nc {ip} 8080; echo"
        )
    };
    let links = |ip| against("$SP serve", "listening", &get(ip)).prints("{\"lan\":");
    assert!(links("127.0.0.1").starts_with("\"http://192.168.1.1:8080/\""));
    assert!(links("203.0.113.1").starts_with("null"));

    let container = in_a_namespace(
        "ip address flush dev lo scope global; ip address add 172.17.0.2/32 dev lo; touch /run/.containerenv; exec $SP serve",
    );
    container.prints("Set --public-url");
    container.prints("There is no QR code");
    assert!(!container.lines().concat().contains("172.17"));
}

#[test]
fn a_slow_download_outlasts_its_connections_life() {
    let relay = Relay::with(&["--client-timeout", "1s"]);
    // Only the largest file takes this long at a pace that the time-out allows.
    let path = &relay.program().replace("stringphone-page_bg", "chess.chunk");
    let size = relay.get(path, &[]).body_mut().read_to_vec().unwrap().len();
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket
        .set_recv_buffer_size(16 * 1024)
        .and_then(|()| socket.connect(&relay.http.into()))
        .unwrap();
    let (mut stream, mut received) = (TcpStream::from(socket), Vec::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: a\r\n\r\n").unwrap();
    // The connection's life is 10 s, and this takes 13.
    while (&stream).take(size as u64 / 260).read_to_end(&mut received).unwrap() > 0 {
        std::thread::sleep(Duration::from_millis(50));
    }
    assert!(received.len() > size, "{} of {size} bytes", received.len());
}
