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
