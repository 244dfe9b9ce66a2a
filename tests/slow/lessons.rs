//! `docs/lab.md`, and the lab's captures in Debian's tshark.

use std::process::Command;

use serde_json::json;
use stringphone_tests::{Phone, Relay, built, eventually, free_port, in_repository, run};

/// Whether `line` is the pattern, in which `...` stands for anything.
fn fits(line: &str, pattern: &str) -> bool {
    let mut parts = pattern.split("...");
    let rest = line.strip_prefix(parts.next().unwrap());
    rest.and_then(|rest| parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1)))
        .is_some()
}

#[test]
fn each_lessons_commands_show_what_it_says() {
    let (relay, folder) = (Relay::start(), tempfile::tempdir().unwrap());
    for name in ["clients", "examples"] {
        std::os::unix::fs::symlink(in_repository(name), folder.path().join(name)).unwrap();
    }
    let page = std::fs::read_to_string(in_repository("docs/lab.md"))
        .unwrap()
        .replace("8080", &relay.udp.port().to_string());
    let page =
        page.replace("40001", &free_port().to_string()).replace("40002", &free_port().to_string());
    let path = format!("{}:{}", built("").display(), std::env::var("PATH").unwrap());
    let blocks: Vec<_> =
        page.split("```console\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    assert_eq!(blocks.len(), 5);
    for block in blocks {
        let script =
            block.lines().filter_map(|line| line.strip_prefix("$ ")).collect::<Vec<_>>().join("\n");
        let output = run(
            Command::new("timeout")
                .args(["120", "bash", "-c", &script])
                .env("PATH", &path)
                .current_dir(&folder),
            b"",
        );
        let printed = String::from_utf8_lossy(&output.stdout);
        let mut lines = printed.lines();
        for expected in block.lines().filter(|line| !line.starts_with("$ ")) {
            assert!(
                lines.any(|line| fits(line, expected)),
                "no {expected:?} from:\n{script}\n{printed}{}",
                String::from_utf8_lossy(&output.stderr)
            );
        }
    }
}

#[test]
fn the_panels_pcap_is_udp_between_the_real_addresses_and_holds_no_token() {
    let (relay, phone, folder) = (Relay::start(), Phone::blank(), tempfile::tempdir().unwrap());
    phone.devtools(
        "Browser.setDownloadBehavior",
        json!({"behavior": "allow", "downloadPath": folder.path()}),
    );
    phone.open(&(relay.url() + "?new=connect4"));
    phone.open_lab();
    phone.tap("Datagrams");
    phone.shows("snapshot");
    phone.tap("Download a pcap");
    let path = folder.path().join("stringphone.pcap");
    let capture = eventually(|| {
        std::fs::read(&path).ok().filter(|bytes| !bytes.is_empty()).ok_or("no download")
    });
    let seats = phone.text_of("sessionStorage['stringphone.1.seats']");
    assert!(!String::from_utf8_lossy(&capture).contains(seats.split_whitespace().nth(1).unwrap()));

    let filter = format!(
        "udp.dstport == {} && udp.checksum.status == 1 && udp contains \"resume\"",
        relay.udp.port()
    );
    let found = run(
        Command::new("tshark").arg("-r").arg(path).args([
            "-o",
            "udp.check_checksum:TRUE",
            "-Y",
            &filter,
        ]),
        b"",
    );
    assert!(!found.stdout.is_empty(), "{}", String::from_utf8_lossy(&found.stderr));
}
