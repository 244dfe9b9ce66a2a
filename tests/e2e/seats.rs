//! A seat outlives reloads, tabs and sockets.

use serde_json::json;
use stringphone_tests::pair::{join, phone_and_terminal};
use stringphone_tests::{Flow, Phone, Relay, TcpProxy, becomes};

#[test]
fn reloading_and_going_back_and_forward_keep_the_seat() {
    let relay = Relay::start();
    let phone = Phone::at(&relay.url());
    phone.choose("Connect4", "Play a friend");
    let link = phone.value("Invite link");
    phone.go("refresh");
    assert_eq!(phone.value("Invite link"), link);

    let bo = join(&relay, &phone);
    for _ in 0..3 {
        phone.go("refresh");
        phone.drop_in('1');
        phone.go("refresh");
        bo.send("2");
    }
    phone.go("back");
    phone.shows("Got a code");
    phone.go("forward");
    phone.drop_in('1');
    bo.reaches("winners", json!([0]));
    phone.go("refresh");
    phone.says("You won");
    assert!(bo.lines_with("room").iter().all(|line| line["spectators"] == json!([])));
}

#[test]
fn a_second_tab_may_take_over_or_join_and_a_displaced_tab_stops_dialling() {
    let relay = Relay::start();
    let proxy = TcpProxy::to(relay.http);
    let phone = Phone::at(&(proxy.url() + "?new=connect4"));
    let link = phone.value("Invite link");

    let first = phone.new_tab();
    phone.open(&link);
    phone.tap("Continue here");
    phone.says("Waiting for a friend");

    let second = phone.new_tab();
    phone.open(&link);
    phone.tap("Join as another player");
    phone.says("Waiting for");
    becomes(|| phone.has("Column 1"), true);

    phone.turn_to(&first);
    phone.shows("Continued elsewhere");
    // It must not call again in the seconds that the other two tabs take to send their heartbeats.
    let (calls, carried) = (proxy.accepted(), proxy.carried());
    becomes(|| proxy.carried() >= carried + 8, true);
    assert_eq!(proxy.accepted(), calls);
    phone.turn_to(&second);
    phone.says("Your turn");
}

#[test]
fn rematches_asked_together_start_one_match_and_the_spectator_follows() {
    let relay = Relay::start();
    let proxy = TcpProxy::to(relay.http);
    let (phone, bo) = phone_and_terminal(&relay, &proxy.url());
    let spectator = Phone::at(&phone.url().replace(&proxy.url(), &relay.url()));
    spectator.shows("You are watching");
    phone.drop_in('4');
    phone.tap("Resign");
    phone.tap("Yes, resign");
    spectator.says("Bo won");
    phone.says("Bo won");

    proxy.set(Flow::Stalled);
    phone.tap("Rematch");
    phone.tap("Rematch");
    bo.send("/rematch\n7");
    proxy.set(Flow::Open);

    phone.says("Your turn");
    assert_eq!((bo.get("match"), bo.get("seat")), (json!(2), json!(0)));
    assert!(phone.board().contains("Column 4: empty") && phone.board().ends_with("red"));
    becomes(|| spectator.board(), phone.board());
    assert_eq!(phone.count(".toast"), 0);
}

#[test]
fn a_move_is_applied_once_whether_it_or_its_answer_is_cut_off() {
    let relay = Relay::start();
    let proxy = TcpProxy::to(relay.http);
    let (phone, bo) = phone_and_terminal(&relay, &proxy.url());

    proxy.set(Flow::NothingUp);
    phone.drop_in('1');
    proxy.set(Flow::Cut);
    assert_eq!(bo.get("moves"), json!([]));
    proxy.set(Flow::Open);
    bo.send("2");
    phone.says("Your turn");

    proxy.set(Flow::NothingDown);
    phone.drop_in('3');
    bo.reaches("moves", json!(["1", "2", "3"]));
    proxy.set(Flow::Cut);
    proxy.set(Flow::Open);
    bo.send("4");

    phone.says("Your turn");
    bo.reaches("moves", json!(["1", "2", "3", "4"]));
    assert!(phone.board().starts_with(
        "Column 1: red; Column 2: blue; Column 3: red; Column 4: blue; Column 5: empty"
    ));
}
