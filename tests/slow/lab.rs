//! The lab's panel and page.

use stringphone_tests::{Phone, Relay, Terminal, becomes, eventually};

#[test]
fn with_30_percent_loss_the_diagram_shows_resends_and_the_boards_end_equal() {
    let relay = Relay::start();
    let bo = Terminal::start(relay.udp, &["--new", "connect4"]);
    let phone = Phone::at(&format!("{}?room={}", relay.url(), bo.text("room")));
    phone.open_lab();
    phone.tap("Datagrams");
    phone.shows(&relay.udp.to_string());
    phone.tap("data 1 resume");
    phone.shows(&format!(r#""token":"{}""#, "*".repeat(32)));
    phone.shows("this is piece 1");
    phone.choose("Close", "Conditions");
    phone.slide("Loss", 30);
    phone.tap("Datagrams");

    bo.send("1\n2\n1\n2\n1\n3\n3\n5");
    "21277767".chars().take(7).for_each(|column| phone.drop_in(column));
    becomes(|| phone.count(".trip.resend").min(phone.count(".trip.dropped")) > 0, true);
    phone.drop_in('7');
    phone.says("You won");
    bo.reaches("status", "over");
    becomes(|| phone.last_move(), "Move 16: 7");
    let colours = |column: &serde_json::Value| {
        column
            .as_array()
            .unwrap()
            .iter()
            .map(|seat| if seat == 0 { "red" } else { "blue" })
            .collect::<Vec<_>>()
            .join(", ")
    };
    for (number, column) in (1..).zip(bo.get("view")["columns"].as_array().unwrap()) {
        assert!(phone.board().contains(&format!("Column {number}: {}", colours(column))));
    }
    phone.tap("Close the lab");
    becomes(|| phone.count(".lab"), 0);
}

#[test]
fn the_lab_page_shows_each_failure_and_its_cure() {
    let relay = Relay::start();
    let phone = Phone::at(&relay.url());
    phone.choose("Network lab", "Step");
    let step_until = |done: &dyn Fn() -> bool| {
        eventually(|| done().then_some(()).ok_or_else(|| phone.tap("Step")))
    };
    let heard = || {
        phone.text_of("[...document.querySelectorAll('[aria-label=Bo] .line')].map(each => each.innerText).join()")
    };
    step_until(&|| phone.has("Drop heartbeat"));
    for (switches, line, victim, expected) in [
        (&[][..], "a", "Drop data", "a"),
        (&["Resending"], "b", "Drop latest", "a"),
        (&["Resending"], "c", "Drop ack", "a,c"),
        (&["Duplicate"], "d", "Drop ack", "a,c,d,d"),
    ] {
        step_until(&|| phone.count(".parcel") == 0);
        switches.iter().for_each(|switch| phone.tap(switch));
        phone.fill("Ana says", line);
        phone.tap("Send as Ana");
        step_until(&|| phone.has(victim));
        phone.tap(victim);
        phone.says("You dropped");
        step_until(&|| phone.has("Drop heartbeat"));
        assert_eq!(heard(), expected);
    }
}
