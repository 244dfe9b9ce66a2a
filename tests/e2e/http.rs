//! Starting the relay, and what it serves.

use std::process::Command;

use stringphone_tests::{Relay, built};

fn header(relay: &Relay, path: &str, request: &[(&str, &str)], name: &str) -> String {
    relay.get(path, request).headers().get(name).map_or("", |value| value.to_str().unwrap()).into()
}

#[test]
fn files_come_precompressed_and_only_a_releases_own_are_cached_for_good() {
    let relay = Relay::start();
    for path in relay.first_visit("/") {
        for (accepted, sent) in [("gzip, deflate", "gzip"), ("gzip;q=0", ""), ("identity", "")] {
            assert_eq!(
                header(&relay, &path, &[("accept-encoding", accepted)], "content-encoding"),
                sent
            );
        }
        let caching = if path == "/" { "no-cache" } else { "public, max-age=31536000, immutable" };
        assert_eq!(header(&relay, &path, &[], "cache-control"), caching, "{path}");
        assert_eq!(
            path.ends_with(".wasm"),
            header(&relay, &path, &[], "content-type") == "application/wasm"
        );
        let etag = header(&relay, &path, &[], "etag");
        assert_eq!(relay.get(&path, &[("if-none-match", &etag)]).status(), 304);
    }
    for other_release in ["", "/0123456789abcdef"] {
        assert_eq!(
            relay.get(&format!("{other_release}/stringphone-page_bg.wasm"), &[]).status(),
            404
        );
    }
    assert_eq!(relay.get("/healthz", &[]).status(), 200);
    assert_eq!(relay.get("/../Cargo.toml", &[]).status(), 404);
}

#[test]
fn a_port_that_is_taken_is_named_with_the_way_out() {
    let relay = Relay::start();
    let (http, udp) = (relay.http.to_string(), relay.udp.to_string());
    for (http, udp, advice) in
        [(&*http, "127.0.0.1:0", "another: --http"), ("127.0.0.1:0", &*udp, "another: --udp")]
    {
        let flags = ["serve", "--store", "memory", "--http", http, "--udp", udp];
        let output = Command::new(built("stringphone")).args(flags).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && message.contains("is taken") && message.contains(advice),
            "{message}"
        );
    }
}
