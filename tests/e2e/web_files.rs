//! Installing web games, and what their origin serves.

use std::io::{Cursor, Read, Write};
use std::net::TcpStream;
use std::process::Command;

use stringphone_tests::web_game::WebGames;
use stringphone_tests::{Relay, built};
use zip::write::{SimpleFileOptions, ZipWriter};

/// Sends the path as it is written, which no HTTP library would.
fn get(relay: &Relay, path: &str, header: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(relay.web()).unwrap(), String::new());
    write!(stream, "GET {path} HTTP/1.1\r\nHost: a\r\n{header}Connection: close\r\n\r\n").unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

fn archive(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn only_a_games_own_files_are_served_and_an_edit_shows_at_the_next_load() {
    let games = WebGames::of(&[
        ("secret.txt", "SECRET"),
        ("My Game/index.html", "\u{FEFF}<!DOCTYPE html><p>first"),
        ("My Game/webxdc.js", "SECRET simulator"),
        ("My Game/.env", "SECRET"),
        ("My Game/.git/config", "SECRET"),
        ("My Game/art/a b.js", "art"),
    ]);
    let root = games.0.path();
    std::os::unix::fs::symlink(root.join("secret.txt"), root.join("My Game/link.txt")).unwrap();
    std::os::unix::fs::symlink(root, root.join("My Game/up")).unwrap();
    games.write(
        "Packed.XDC",
        archive(&[
            ("wrap/index.html", b"zipped"),
            ("wrap/.env", b"SECRET"),
            ("../../secret.txt", b"SECRET"),
        ]),
    );
    let relay = Relay::with(&games.flags());

    assert!(
        get(&relay, "/~my-game/", "")
            .ends_with(r#"<!DOCTYPE html><script src="/stringphone.js"></script><p>first"#)
    );
    assert!(
        get(&relay, "/~packed/index.html", "").ends_with("zipped")
            && get(&relay, "/~my-game/art/a%20b.js", "").ends_with("art")
    );
    let referrer = "Referer: http://a/~my-game/index.html\r\n";
    assert!(get(&relay, "/art/x.js?1", referrer).contains("location: /~my-game/art/x.js?1"));
    for name in "webxdc.js .env %2Eenv .git/config link.txt up/secret.txt ../secret.txt ..%2Fsecret.txt ../../secret.txt".split(' ') {
        for game in ["my-game", "packed"] {
            assert!(!get(&relay, &format!("/~{game}/{name}"), referrer).contains("SECRET"), "{game} {name}");
        }
    }
    games.write("My Game/art/a b.js", "edited");
    get(&relay, "/~my-game/index.html", "");
    assert!(get(&relay, "/~my-game/art/a%20b.js", "").ends_with("edited"));
}

#[test]
fn a_game_that_cannot_be_read_is_named_with_the_cause_and_the_rest_are_offered() {
    let games = WebGames::of(&[
        ("good/index.html", ""),
        (
            "good/manifest.toml",
            "\u{FEFF}Name = 'Good'\r\nmin_api = 1\r\n\r\n[Stringphone]\r\nSeats = 2\r\n",
        ),
        ("chess/index.html", ""),
        ("empty/readme.txt", ""),
        ("text.zip", "no archive"),
        ("typo/index.html", ""),
        ("typo/manifest.toml", "name = 'Typo'\n[stringphone]\nseets = [2, 4]"),
        ("broken/manifest.toml", "\nname = Broken"),
    ]);
    games.write("bomb.xdc", archive(&[("index.html", &vec![0; 100_000_001])]));
    let relay = Relay::with(&games.flags());
    for (game, cause) in [
        ("chess", "another game has the id chess"),
        ("empty", "it has no index.html"),
        ("text.zip", "it is no ZIP archive"),
        ("typo", r#"manifest.toml, line 3: "seets" is not known. Did you mean "seats"?"#),
        ("broken", "manifest.toml, line 2"),
        ("bomb.xdc", "unpacked, it is over 100 MB"),
    ] {
        assert!(relay.process.prints(&format!("/{game}: ")).starts_with(cause), "{game}");
    }
    assert_eq!(relay.process.prints(" games="), "\"good\"");

    let mut command = Command::new(built("stringphone"));
    let refused =
        command.args(["serve", "--web-games"]).arg(games.0.path().join("empty")).output().unwrap();
    assert!(
        !refused.status.success()
            && String::from_utf8_lossy(&refused.stderr).contains("has no game")
    );
    assert!(!Relay::start().process.lines().concat().contains(" web="));
}
