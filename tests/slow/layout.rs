//! Every state of the page fits every phone, with the longest names and the most players.

use stringphone_tests::Phone;
use stringphone_tests::states::{self, STATES};

/// The last is a phone whose page is zoomed to 200%.
const SIZES: [(u32, u32); 7] =
    [(320, 568), (568, 320), (360, 640), (640, 360), (412, 915), (915, 412), (195, 422)];
const SHEETS: [&str; 6] = ["People", "Chat", "Resign", "Game and clock", "Liar's Dice", "Share"];

#[test]
fn p2_p3_p6_nothing_is_clipped_overlapped_or_off_screen() {
    let (relay, phone, mut found) = (states::relay(), Phone::blank(), Vec::new());
    let script = format!("(\n{})", include_str!("layout.js"));
    let mut check = |name: String| {
        for (width, height) in SIZES {
            phone.resize(width, height);
            let faults: Vec<String> = serde_json::from_value(phone.eval(&script)).unwrap();
            found.extend(faults.iter().map(|fault| {
                format!("{name} at {width}x{height}: {}", fault.replace(&"W".repeat(30), ""))
            }));
        }
        phone.resize(390, 844);
    };
    for (name, state) in STATES {
        let _friends = state(&relay, &phone);
        check(name.into());
        for sheet in SHEETS.into_iter().filter(|sheet| phone.has(sheet)) {
            phone.tap(sheet);
            check(format!("{name} > {sheet}"));
            phone.tap("Close");
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}
