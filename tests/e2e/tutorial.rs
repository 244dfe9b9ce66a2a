//! `docs/adding-a-game.md` and the crate that it builds.

use std::fs::read_to_string;
use std::process::Command;

use serde_json::json;
use stringphone_tests::{Process, Terminal, built, in_repository};

#[test]
fn the_tutorials_code_is_code_that_is_compiled() {
    let read = |path: &str| read_to_string(in_repository(path)).unwrap();
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let page = read("docs/adding-a-game.md");
    for block in page.split("```rust\n").skip(1) {
        let (first_line, code) = block.split_once("```").unwrap().0.split_once('\n').unwrap();
        let path = first_line.strip_prefix("// ").unwrap();
        assert!(words(&read(path)).contains(&words(code)), "{path} no longer holds:\n{code}");
    }
    assert!(
        read("shared/src/games/tictactoe.rs").lines().count() <= 80
            && read("clients/thin.py").lines().count() < 100
    );
}

#[test]
fn another_crates_game_is_played_over_udp_against_a_computer_that_it_never_wrote() {
    let host = Process::start(Command::new(built("nim")).arg("127.0.0.1:0"));
    let player = Terminal::start(host.prints("listening on ").parse().unwrap(), &["--new", "nim"]);
    player.send("/computer hard\n2\n1\n1");
    player.reaches("moves", json!(["2", "3", "1", "3", "1", "3"]));
    assert_eq!(player.get("winners"), json!([1]));
}
