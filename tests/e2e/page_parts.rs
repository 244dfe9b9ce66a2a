//! Runs `frontend/src/tests` in Chromium, with a real relay for its WebSocket layer to call.

use std::process::Command;

use serde_json::json;
use stringphone_tests::{Relay, chromium_flags, in_repository};

#[test]
fn the_pages_own_tests_pass_in_chromium() {
    let relay = Relay::with(&["--allow-origin", "*"]);
    let settings = tempfile::NamedTempFile::new().unwrap();
    let flags = chromium_flags(&format!("MAP relay.test {}", relay.http));
    serde_json::to_writer(&settings, &json!({"goog:chromeOptions": {"args": flags}})).unwrap();
    let output = Command::new(env!("CARGO"))
        .args(["test", "-p", "stringphone-frontend", "--target", "wasm32-unknown-unknown"])
        .current_dir(in_repository(""))
        .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER", "wasm-bindgen-test-runner")
        .env("CHROMEDRIVER", "chromedriver")
        .env("WASM_BINDGEN_TEST_WEBDRIVER_JSON", settings.path())
        .env("WASM_BINDGEN_TEST_TIMEOUT", "90")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && report.contains("test tests::socket::"), "{report}");
}
