//! What the end-to-end tests stand on. Everything binds loopback and ends when it is dropped.

mod certificate;
pub mod chaos;
mod driver;
pub mod old_store;
pub mod pair;
mod phone;
mod ports;
mod process;
mod proxy;
mod redis;
mod relay;
pub mod states;
mod terminal;
mod thin;
pub mod tour;
pub mod web_game;

use std::fmt::Debug;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

pub use certificate::make_certificate;
pub use driver::{agent, chromium_flags};
pub use phone::Phone;
pub use ports::free_port;
pub use process::Process;
pub use proxy::{Flow, TcpProxy, UdpProxy};
pub use redis::Redis;
pub use relay::{OFFER, Relay, ask, first_answer};
pub use terminal::Terminal;
pub use thin::ThinClient;

/// Generous, because it only decides how soon a broken test fails.
pub const PATIENCE: Duration = Duration::from_secs(40);

/// A path from the repository's root.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A program that `./dev test` has built.
pub fn built(program: &str) -> PathBuf {
    let path = in_repository("target/debug").join(program);
    assert!(path.exists(), "{program} is not built. Run ./dev test");
    path
}

/// Runs a program to its end on some input.
pub fn run(command: &mut Command, input: &[u8]) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).and_then(|()| file.rewind()).unwrap();
    command.stdin(file).output().unwrap()
}

/// Whether any file in a folder, or in a folder within it, holds this text.
pub fn is_readable_in(folder: &Path, text: &str) -> bool {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).any(|path| {
        let holds = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains(text);
        if path.is_dir() {
            is_readable_in(&path, text)
        } else {
            std::fs::read(path).is_ok_and(holds)
        }
    })
}

/// The output of a script, in the Python that `./dev test` has set up.
pub fn python(arguments: &[&str], input: &str) -> String {
    let mut command = Command::new("python3");
    let output = run(
        command.args(arguments).env("PYTHONUTF8", "1").current_dir(in_repository("")),
        input.as_bytes(),
    );
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Looks again and again until `look` gives `Ok`, and fails with the last `Err` if it never does.
#[track_caller]
pub fn eventually<T, E: Debug>(mut look: impl FnMut() -> Result<T, E>) -> T {
    let start = Instant::now();
    loop {
        match look() {
            Ok(found) => return found,
            Err(seen) => assert!(start.elapsed() < PATIENCE, "gave up waiting: {seen:#?}"),
        }
        std::thread::sleep(Duration::from_millis(40));
    }
}

/// Waits until `look` gives `wanted`.
#[track_caller]
pub fn becomes<T: PartialEq<W> + Debug, W: Debug>(mut look: impl FnMut() -> T, wanted: W) {
    eventually(|| match look() {
        seen if seen == wanted => Ok(()),
        seen => Err(format!("wanted {wanted:?}, saw {seen:?}")),
    });
}
