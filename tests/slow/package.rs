//! What `./dev package` packs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use stringphone_shared::games::CATALOGUE;
use stringphone_tests::{Phone, Process, Relay, Terminal, in_repository};

fn entry(folder: &Path, chosen: impl Fn(&PathBuf) -> bool) -> PathBuf {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).find(chosen).unwrap()
}

#[test]
fn the_tarball_serves_a_match_from_an_empty_folder() {
    let tarball = entry(&in_repository("target/package"), |path| path.is_file());
    let folder = tempfile::tempdir().unwrap();
    assert!(
        Command::new("tar")
            .arg("-xzf")
            .arg(tarball)
            .current_dir(&folder)
            .status()
            .unwrap()
            .success()
    );
    let binary = entry(folder.path(), |path| path.is_dir()).join("stringphone");

    let libraries = Command::new("ldd").arg(&binary).output().unwrap();
    assert!(!String::from_utf8_lossy(&libraries.stdout).contains("libc.so"), "{libraries:?}");

    let relay = Relay::run(Command::new(binary).arg("serve").current_dir(&folder).env_clear());
    let [ana, bo] = &Phone::pair(&relay.url());
    Phone::take_turns([ana, bo], "1212121");
    ana.says("You won");
}

/// The stand-in for a plug-in that does not fit the binary's glibc crashes as soon as it is loaded.
#[test]
fn the_binary_looks_names_up_without_the_machines_plug_ins() {
    let (relay, folder) = (Relay::start(), tempfile::tempdir().unwrap());
    let script = format!(
        "echo '__attribute__((constructor)) void crash(void) {{ __builtin_trap(); }}' | cc -shared -x c -o libnss_unfit.so.2 - &&
        printf 'hosts: unfit files\\npasswd: unfit files\\n' >nsswitch.conf && mount --bind nsswitch.conf /etc/nsswitch.conf &&
        LD_LIBRARY_PATH=$PWD exec \"$0\" play --json --new chess http://localhost:{}/",
        relay.http.port()
    );
    let mut command = Command::new("unshare");
    command
        .args(["--mount", "--map-root-user", "sh", "-c", &script])
        .arg(in_repository("target/release/stringphone"));
    Process::start(command.current_dir(&folder)).prints("\"seat\":0");
}

#[test]
fn each_invite_fits_its_budget_and_is_smaller_still_with_brotli() {
    let relay = Relay::packaged();
    for game in CATALOGUE.iter().map(|game| game.info.id) {
        let opener = Terminal::start(relay.udp, &["--new", game]);
        let paths = relay.first_visit(&format!("/?room={}", opener.text("room")));
        let size = |accepted| {
            let fetch = |path: &String| {
                relay
                    .get(path, &[("accept-encoding", accepted)])
                    .body_mut()
                    .read_to_vec()
                    .unwrap()
                    .len()
            };
            paths.iter().map(fetch).sum::<usize>()
        };
        let (gzip, brotli) = (size("gzip"), size("gzip, deflate, br"));
        println!("{game}: {gzip} bytes with gzip, and {brotli} with brotli");
        let budget = if game == "connect4" { 320_000 } else { 400_000 };
        assert!(brotli < gzip && gzip <= budget, "{game}: {gzip} and {brotli} bytes");
        assert_eq!(size("gzip, br;q=0"), gzip);
    }
}
