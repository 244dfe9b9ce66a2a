//! `stringphone replay`.

use std::process::Command;

use stringphone_tests::{built, run};

fn replay(game: &str, input: &[u8]) -> (bool, String, String) {
    let output = run(Command::new(built("stringphone")).args(["replay", game]), input);
    (
        output.status.success(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn records_are_read_as_people_write_them() {
    let messy = "\u{FEFF}F2F3, E7E5,g2g4\td8h4 \r\n\r\n  \r\n1. e2-e4 e7e5 2.g1f3\re2e4e7e5";
    let utf16: Vec<u8> = messy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [messy.as_bytes(), &utf16] {
        assert_eq!(replay("Chess", input), (true, "0-1\n*\n*\n".into(), "".into()));
    }
    assert_eq!(replay("connect4", b"1212121\n1, 2, 1").1, "1-0\n*\n");
    assert_eq!(replay("tic-tac-toe", b"A1 b2 c3 b1 b3 a3 c1 c2 a2").1, "1/2-1/2\n");
}

#[test]
fn an_illegal_move_is_named_with_its_line_and_ply() {
    let (succeeded, results, errors) = replay("connect4", b"44\n\n4448\n12121211\n1\x1b\xff");
    assert_eq!((succeeded, &results[..]), (false, "*\n?\n?\n?\n"));
    assert!(errors.contains("line 3, ply 4: \"8\" is not a legal move"), "{errors}");
    assert!(
        errors.contains("line 4, ply 8: \"1\" comes after the end") && !errors.contains('\x1b'),
        "{errors}"
    );
    assert!(replay("liars-dice", b"").2.contains("Choose from: connect4"));
}

#[test]
fn pgn_is_read_as_programs_write_it() {
    let pgn = r#"[Event "A [casual] game"]
[White "Ana"]
[Result "0-1"]

1. f3 { weak,
  and (over) two lines } 1... e5 $1 (1... d5 2. e4 (2. g3) dxe4) 2. g4?? ; what a move
Qh4# 0-1

[Result "1-0"]

1.e4 d5 2.exd5 c6 3.dxc6 Ng8-f6 4.cxb7 e6 5.bxa8=Q Be7 6.Ngf3 0-0 1-0
1. e4 e5
2. Bc4 Nc6 3. Qh5 Nf6 4.
Qxf7#
1. d4 d5 1/2-1/2
"#;
    for text in [pgn.into(), pgn.replace('\n', "\r\n")] {
        assert_eq!(
            replay("chess", text.as_bytes()),
            (true, "0-1\n1-0\n1-0\n1/2-1/2\n".into(), "".into())
        );
    }
    for (text, cause) in [
        ("[FEN \"8/8/8/8/8/8/8/K1k5 w - - 0 1\"]\n\n1. Ka2 *", "line 1, only games from the usual"),
        ("[White \"Ana\"]\n\n1. e4 e5\n2. Nf4 *", "line 4, ply 3: \"Nf4\" is not a legal move"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "given as 1-0, but the moves end in 0-1"),
        ("1. e4 { oops", "never closed"),
    ] {
        let (succeeded, results, errors) = replay("chess", text.as_bytes());
        assert!(!succeeded && results == "?\n" && errors.contains(cause), "{results} {errors}");
    }
}

#[test]
fn other_games_are_read_in_their_own_programs_notations() {
    assert_eq!(replay("connect4", b"1. a1 b1 2. a2 b2 3. A3 b3 4. a4 1-0\nd d e").1, "1-0\n*\n");
    let othello = b"[Black \"Ana\"]\n[Result \"13-0\"]\n1. E6 F4\n2. E3 F6\n3. G5 D6\n4. E7 F5\n5. C5 pass 13-0";
    assert_eq!(replay("othello", othello), (true, "1-0\n".into(), "".into()));
}

#[test]
fn records_from_books_and_other_sites_give_their_true_results() {
    for (game, text, results) in [
        ("chess", "1.d4 h6 2.d5 c5 3.dxc6ep 1-0", "1-0\n"),
        ("chess", "1. d4 d5 2. Bf4 += Nf6 3. e3 D c5 = 0-1", "0-1\n"),
        (
            "chess",
            "A quick loss.\n\n[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4#\n\nThe next is short too.\n\n[Result \"1-0\"]\n\n1. e4 f6 2. d4 g5 3. Qh5#",
            "0-1\n1-0\n",
        ),
        (
            "chess",
            "[Result \"1-0\"]\n1. Nf3 { a comment\n# that is wrapped } Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 1-0",
            "1-0\n",
        ),
        ("othello", "[Result \"20-44\"]\n1. F5 D6\n2. C3 D3", "0-1\n"),
    ] {
        assert_eq!(replay(game, text.as_bytes()), (true, results.into(), "".into()), "{text}");
    }
}

#[test]
fn one_bad_game_never_spoils_the_next() {
    let mate = "[Event \"Blitz\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
    for (second, result) in [
        (format!("1. e4 {{ {} }} e5 1-0", "so ".repeat(27_000)), "1-0"),
        ("e4 ".repeat(400_000), "?"),
        ("1. e4 { never closed".into(), "?"),
        ("1. e4 (1. d4 d5".into(), "?"),
    ] {
        let text = format!("{mate}[Event \"Long\"]\n\n{second}\n\n{}", mate.repeat(8));
        assert_eq!(
            replay("chess", text.as_bytes()).1,
            format!("0-1\n{result}\n{}", "0-1\n".repeat(8))
        );
    }
}
