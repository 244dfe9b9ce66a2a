//! The manual's pages for authors, and the crates that they build.

use std::fs::read_to_string;

use stringphone_tests::in_repository;

#[test]
fn the_tutorials_code_is_code_that_is_compiled() {
    let read = |path: &str| read_to_string(in_repository(path)).unwrap();
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for page in ["docs/adding-a-game.md", "docs/real-time-games.md"].map(read) {
        let blocks: Vec<_> = page.split("```rust\n").skip(1).collect();
        assert!(blocks.len() >= 3);
        for block in blocks {
            let (first_line, code) = block.split_once("```").unwrap().0.split_once('\n').unwrap();
            let path = first_line.strip_prefix("// ").unwrap();
            assert!(words(&read(path)).contains(&words(code)), "{path} no longer has {code}");
        }
    }
    assert!(
        read("shared/src/games/stock/tictactoe.rs").lines().count() <= 80
            && read("clients/thin.py").lines().count() < 100
    );
}
